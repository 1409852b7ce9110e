// The KWin script that tells the helper which window is active, where it is, and when one closes. It reads no title.
// The helper puts the line that defines HELPER, its name on the session bus, before this text.

let followed = null;

function box(rectangle) {
    return [rectangle.x, rectangle.y, rectangle.width, rectangle.height].map(Math.round);
}

function report() {
    const window = workspace.activeWindow;
    // A panel or the tray's menu counts as no window, so that the tray goes on speaking of the last application.
    const description = window && !window.specialWindow && !window.popupWindow && {
        id: String(window.internalId),
        name: String(window.resourceClass),
        process: window.pid,
        content: box(window.clientGeometry),
        surface: box(window.bufferGeometry),
        scale: window.output.devicePixelRatio,
        desktop_width: workspace.virtualScreenSize.width,
    };
    callDBus(HELPER, "/", "local.TypingAssistant", "ActiveWindow", JSON.stringify(description || null));
}

function follow(window) {
    if (followed) {
        followed.frameGeometryChanged.disconnect(report);
    }
    followed = window;
    if (followed) {
        followed.frameGeometryChanged.connect(report);
    }
    report();
}

workspace.windowActivated.connect(follow);
workspace.windowRemoved.connect(window => {
    callDBus(HELPER, "/", "local.TypingAssistant", "WindowClosed", String(window.internalId));
    if (window === followed) {
        followed = null;
    }
});
workspace.virtualScreenSizeChanged.connect(report);
follow(workspace.activeWindow);

@echo off
rem Sets everything up on Windows, then starts the tray, or runs the command given.
setlocal
set "ROOT=%~dp0.."
set "VENV=%ROOT%\.venv"
if not exist "%VENV%\installed" goto find
set "SAME=import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], False))"
"%VENV%\Scripts\python.exe" -c "%SAME%" "%ROOT%\pyproject.toml" "%VENV%\installed"
if "%errorlevel%"=="0" goto start

:find
if exist "%SystemRoot%\System32\msvcp140_1.dll" goto python
echo The models need Microsoft's Visual C++ runtime. Install it, and run this again: 1>&2
echo winget install Microsoft.VCRedist.2015+.x64 1>&2
exit /b 1

:python
set "CHECK=import ensurepip, sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%CHECK%" >nul 2>&1
if "%errorlevel%"=="0" goto install
set "PYTHON=python"
%PYTHON% -c "%CHECK%" >nul 2>&1
if "%errorlevel%"=="0" goto install
echo Typing Assistant needs Python 3.11 or later. Install it from python.org, and run this again. 1>&2
exit /b 1

:install
echo Installing the Python packages into "%VENV%" 1>&2
%PYTHON% -m venv "%VENV%" 1>&2
if errorlevel 1 exit /b 1
"%VENV%\Scripts\python.exe" -m pip install --editable "%ROOT%" 1>&2
if errorlevel 1 exit /b 1
copy /y "%ROOT%\pyproject.toml" "%VENV%\installed" >nul

:start
"%VENV%\Scripts\python.exe" -P -m assistant %*
exit /b %errorlevel%

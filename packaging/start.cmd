@echo off
rem Sets everything up on Windows, then starts the tray, or runs the command given.
setlocal
set "ROOT=%~dp0.."
set "VENV=%ROOT%\.venv"
rem Those of requires-python in pyproject.toml, the newest first.
set "PYTHON_VERSIONS=3.14 3.13 3.12 3.11"
set CHECK="%ROOT%\packaging\check_python.py" %PYTHON_VERSIONS%
rem Asking for a version must not install it.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
set "PYLAUNCHER_ALLOW_INSTALL="

if not exist "%VENV%\Scripts\python.exe" goto find
"%VENV%\Scripts\python.exe" %CHECK% >nul 2>&1
if not "%errorlevel%"=="0" goto find
if not exist "%VENV%\installed" goto install
set "SAME=import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], False))"
"%VENV%\Scripts\python.exe" -c "%SAME%" "%ROOT%\pyproject.toml" "%VENV%\installed"
if "%errorlevel%"=="0" goto start
goto install

:find
set "PYTHON="
for %%v in (%PYTHON_VERSIONS%) do call :try py -%%v
for %%v in (%PYTHON_VERSIONS%) do call :try python%%v
call :try python
if defined PYTHON goto venv
echo Typing Assistant needs Python 3.11 to 3.14 for x64, and found none. Install it, and run this again: 1>&2
echo winget install Python.Python.3.14 --architecture x64 1>&2
exit /b 1

:venv
if exist "%VENV%" echo The Python of "%VENV%" is gone or will not do, so that folder is made anew. 1>&2
call %PYTHON% -m venv --clear "%VENV%" 1>&2
if errorlevel 1 exit /b 1

:install
if exist "%SystemRoot%\System32\msvcp140_1.dll" goto packages
echo The models need Microsoft's Visual C++ runtime. Install it, and run this again: 1>&2
echo winget install Microsoft.VCRedist.2015+.x64 1>&2
exit /b 1

:packages
"%VENV%\Scripts\python.exe" %CHECK% 1>&2
echo Installing the Python packages into "%VENV%" 1>&2
"%VENV%\Scripts\python.exe" -m pip install --editable "%ROOT%" 1>&2
if errorlevel 1 exit /b 1
copy /y "%ROOT%\pyproject.toml" "%VENV%\installed" >nul

:start
"%VENV%\Scripts\python.exe" -P -m assistant %*
exit /b %errorlevel%

rem Sets PYTHON to the command given, if that is the first that will do. It may be a batch file, as pyenv's is.
:try
if defined PYTHON exit /b 0
call %* %CHECK% >nul 2>&1
if "%errorlevel%"=="0" set "PYTHON=%*"
exit /b 0

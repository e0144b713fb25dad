@echo off
rem Double-click this on Windows to open deckgen's start page in your browser.
rem "Start deckgen.command" does the same on a Mac: keep the two alike.
setlocal DisableDelayedExpansion
title deckgen

set "failure=This file needs the rest of the deckgen folder. Right-click the download, choose Extract All, and start it from there."
pushd "%~dp0"
if not exist requirements.lock goto stop

set "libraries=%LOCALAPPDATA%\deckgen\libraries"
set "python=%libraries%\Scripts\python.exe"

rem The libraries are fetched once, and again only for a deckgen that needs others.
if not exist "%python%" goto find_uv
"%python%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(sys.argv[1], sys.argv[2], False))" requirements.lock "%libraries%\requirements.lock" 2>nul
if %errorlevel% equ 0 goto run

:find_uv
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
call uv --version >nul 2>nul
if %errorlevel% equ 0 goto set_up
if not defined DECKGEN_UV_INSTALLER set "DECKGEN_UV_INSTALLER=https://astral.sh/uv/install.ps1"
echo deckgen needs uv, a free program that fetches Python. It is not on this computer.
echo Its makers' installer, %DECKGEN_UV_INSTALLER%, puts it in your user folder.
set "answer=n"
set /p "answer=Download and run that installer? Type y for yes, and press Enter: "
set "failure=Nothing was installed. The README tells of other ways to start deckgen."
if /i not "%answer:~0,1%"=="y" goto stop
set "UV_INSTALL_DIR=%USERPROFILE%\.local\bin"
set "UV_NO_MODIFY_PATH=1"
call powershell -NoProfile -ExecutionPolicy Bypass -Command "Invoke-RestMethod $env:DECKGEN_UV_INSTALLER | Invoke-Expression"
set "failure=uv could not be installed; the lines above say why. Check your internet connection, and try again."
call uv --version >nul 2>nul
if %errorlevel% neq 0 goto stop

:set_up
echo Getting deckgen ready. This needs the internet, takes a few minutes, and happens only once.
set "failure=deckgen could not be set up; the lines above say why. It needs the internet and 1 GB of free space."
rem An x64 Python, which Windows on Arm also runs: OpenCV is made for no other.
if not defined UV_PYTHON set "UV_PYTHON=cpython-3.12-windows-x86_64-none"
set "UV_SYSTEM_CERTS=1"
call uv venv --no-project --clear "%libraries%"
if %errorlevel% neq 0 goto stop
call uv pip install --python "%python%" --only-binary :all: -c requirements.lock -r pyproject.toml
if %errorlevel% neq 0 goto stop
copy /b /y requirements.lock "%libraries%\requirements.lock" >nul

:run
set "failure=deckgen stopped; the lines above say why. Your decks are still in your Documents folder."
"%python%" -m deckgen preview --documents
if %errorlevel% equ 0 exit /b 0

:stop
echo.
echo %failure%
echo.
pause
exit /b 1

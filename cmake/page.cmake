# Joins the example page, the module and the standard game into one file that needs no server.
file(READ ${examples}/page/terminal.css STYLE)
file(READ ${examples}/page/terminal.js SCRIPT)
file(READ ${examples}/game.dhg GAME HEX)
file(READ ${web}/double_holdem.mjs MODULE)
file(READ ${web}/double_holdem.wasm WASM HEX)
configure_file(${examples}/page/terminal.html ${web}/terminal.html @ONLY)
file(TOUCH ${web}/terminal.html)

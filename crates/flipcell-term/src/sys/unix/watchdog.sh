# Puts the terminal back after a program that could not: one that was killed, crashed, or became another by `exec`.
# Each line of input replaces the last, as bytes to write with octal escapes. The input ends with the program.
trap '' INT QUIT TERM TSTP TTOU
while read -r line; do undo=$line; done
printf %b "${undo-}"

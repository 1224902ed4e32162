# A child that prompts, and then takes the whole screen.
folder=$(mktemp -d)
(cd "$folder" && touch doomed && rm -i doomed)
rmdir "$folder"
sleep 0.5
seq -f 'page line %g' 200 | LESS= less

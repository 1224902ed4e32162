// Plays baked frames in a few rows at the cursor. Each line of standard input is an event, and its end is the end.
//
//	flipcell export pet.toml -o pet.json
//	(sleep 2; echo success; sleep 1) | go run . pet.json
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"time"
)

type Baked struct {
	Version, Rows int
	Start         string
	States        map[string]struct {
		Plays  int
		Then   string
		Return bool
		On     map[string]struct{ To string }
		Frames []struct {
			Ms           time.Duration
			Lines, Light []string
		}
	}
}

func main() {
	var baked Baked
	data, err := os.ReadFile(os.Args[len(os.Args)-1])
	if err != nil || json.Unmarshal(data, &baked) != nil || baked.Version != 1 {
		log.Fatal("name a file of baked frames, version 1, as made by: flipcell export FILE -o pet.json")
	}
	events := make(chan string)
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			events <- lines.Text()
		}
		close(events)
	}()

	name, resting, step, up := baked.Start, baked.Start, 0, ""
	for {
		state := baked.States[name]
		frame := state.Frames[step%len(state.Frames)]
		if frame.Light != nil && os.Getenv("FLIPCELL_THEME") == "light" {
			frame.Lines = frame.Light
		}
		fmt.Print(up, strings.Join(frame.Lines, "\x1b[K\n"), "\x1b[K\n")
		up = fmt.Sprintf("\x1b[%dF", baked.Rows)
		if !state.Return {
			resting = name
		}
		select {
		case event, isOpen := <-events:
			if !isOpen {
				return
			} else if to := state.On[event].To; to != "" && to != name {
				name, step = to, 0
			}
		case <-time.After(frame.Ms * time.Millisecond):
			if step+1 != state.Plays*len(state.Frames) {
				step++
			} else if state.Return {
				name, step = resting, 0
			} else if state.Then != "" {
				name, step = state.Then, 0
			}
		}
	}
}

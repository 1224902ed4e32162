#!/bin/sh
# A shell script with a mascot: each line that it prints is an event, a message or a line of its log.
{
    echo wake
    for host in alpha beta gamma; do
        echo "message Deploying to $host"
        sleep 0.4
        echo "print $host is up"
    done
    echo "message Deployed"
    echo success
} | flipcell play demo:mimic --inline --events -

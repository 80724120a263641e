review_state="$(git rev-parse --git-common-dir)/adversarial-review"; if [ -f "$review_state/{{event}}.include" ]; then . "$review_state/{{event}}.include"; fi

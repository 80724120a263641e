#!/bin/sh
# The stand-in reviewer for both tools: keeps its prompt, takes $BENCH_SECONDS, and answers in the asker's format.
# It finds one bug, in the prompt that adds $BENCH_BUG, and agrees with whatever it is asked to criticise.
prompt=$BENCH_PROMPTS/$$
cat >"$prompt"
[ "$BENCH_SECONDS" = 0 ] || sleep "$BENCH_SECONDS"

case ${ADVERSARIAL_REVIEW_ROLE-} in
  review)
    if grep -qF "+$BENCH_BUG" "$prompt"; then
      printf '{"findings":[{"severity":"medium","file":null,"line":1,"claim":"This assigns instead of comparing","evidence":"%s"}]}' "$BENCH_BUG"
    else
      echo '{"findings":[]}'
    fi
    ;;
  critique) echo '{"verdicts":[{"finding":"F1","verdict":"AGREE","reason":"It does."}],"findings":[]}' ;;
  *)
    IFS= read -r first <"$prompt"
    case $first in
      *Auditor*) persona=auditor ;;
      *Adversary*) persona=adversary ;;
      *) persona=pragmatist ;;
    esac
    printf '{"persona":"%s","verdict":"approve","summary":"Fine.","findings":[],"validate":[],"challenge":[],"added":[]}' "$persona"
    ;;
esac

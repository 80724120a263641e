# Reviews each pull request with adversarial-review. Copy this file to .github/workflows/ and fill in `env`.
#
# Only the base branch is checked out, and it supplies the configuration. The pull request's commits are
# read as data. Do not add a step that checks them out, builds them or runs them.
name: Adversarial review

# Not pull_request_target: that would let any stranger spend the API keys below.
on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]

env:
  # The git URL or tarball URL of git-adversarial-review, pinned to a commit or a version.
  REVIEW_PACKAGE: ''
  # The reviewers' own programs. Keep those for which you add a secret.
  REVIEWER_PACKAGES: '@anthropic-ai/claude-code @openai/codex @google/gemini-cli'
  # Empty keeps the review advisory. With a severity, such a finding or an incomplete review fails the job.
  FAIL_ON: ''

permissions: {}

concurrency:
  group: adversarial-review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    if: ${{ !github.event.pull_request.draft }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      # These two are for the SARIF upload.
      actions: read
      security-events: write
    env:
      NUMBER: ${{ github.event.pull_request.number }}
      BASE_SHA: ${{ github.event.pull_request.base.sha }}
      HEAD_SHA: ${{ github.event.pull_request.head.sha }}
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install
        run: |
          read -ra reviewers <<< "$REVIEWER_PACKAGES"
          npm install --global "${REVIEW_PACKAGE:?Set REVIEW_PACKAGE at the top of the workflow}" "${reviewers[@]}"

      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          fetch-depth: 0
          persist-credentials: false

      - name: Fetch
        env:
          GH_TOKEN: ${{ github.token }}
        run: git -c credential.helper='!gh auth git-credential' fetch --no-tags origin "$HEAD_SHA"

      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: .git/adversarial-review
          key: adversarial-review-${{ env.NUMBER }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: adversarial-review-${{ env.NUMBER }}-

      - name: Review
        id: review
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          CODEX_API_KEY: ${{ secrets.CODEX_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          PR_TITLE: ${{ github.event.pull_request.title }}
          PR_BODY: ${{ github.event.pull_request.body }}
        run: |
          out="$RUNNER_TEMP/review"
          mkdir -p "$out"
          printf '%s' "$PR_BODY" > "$RUNNER_TEMP/body.md"

          # The runner obeys commands in a step's output, and this output quotes the pull request.
          resume=$(node -p 'crypto.randomUUID()')
          echo "::stop-commands::$resume"
          status=0
          adversarial-review run --target "commit:$BASE_SHA..$HEAD_SHA" \
            --title="$PR_TITLE" --body-file "$RUNNER_TEMP/body.md" ${FAIL_ON:+--fail-on "$FAIL_ON"} --format text \
            --out "$out/report.json" --out "$out/report.md" --out "$out/report.html" --out "$out/report.sarif" \
            2>&1 || status=$?
          printf '\n::%s::\n' "$resume"

          # Without a new report, `show` would print the cached one of an earlier run.
          if [ -f "$out/report.json" ]; then
            echo "outcome=$(node -p 'require(process.argv[1]).outcome' "$out/report.json")" >> "$GITHUB_OUTPUT"
            cat "$out/report.md" >> "$GITHUB_STEP_SUMMARY"
            adversarial-review show --format github
          elif [ -z "$FAIL_ON" ]; then
            echo "::warning title=adversarial-review::Not reviewed: the command failed. See this step's log."
            status=0
          fi
          exit "$status"

      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.review.outputs.outcome }}
        with:
          path: .git/adversarial-review
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.review.outputs.outcome }}
        with:
          name: adversarial-review
          path: ${{ runner.temp }}/review
          overwrite: true

      # An empty upload would close earlier alerts, so there is none when no model read the change.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.review.outputs.outcome && steps.review.outputs.outcome != 'not-reviewed' }}
        # A private repository may not have code scanning.
        continue-on-error: true
        with:
          sarif_file: ${{ runner.temp }}/review/report.sarif
          category: adversarial-review
          ref: refs/pull/${{ env.NUMBER }}/head
          sha: ${{ env.HEAD_SHA }}

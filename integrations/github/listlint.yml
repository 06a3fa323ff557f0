# Copy to .github/workflows/, and replace OWNER/listlint@COMMIT with your copy of
# listlint and the commit or tag to pin.
name: listlint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  # These two are for the upload to code scanning; a private repository needs both.
  security-events: write
  actions: read

jobs:
  listlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: OWNER/listlint@COMMIT
        with:
          args: -modules ${{ github.event_name == 'pull_request' && '-new-from-rev=HEAD^' || '' }}

      # Optional: keep the findings in code scanning. Exit status 1 only means that there are some.
      - id: sarif
        if: ${{ !cancelled() && github.event_name == 'push' }}
        run: listlint -modules -format=sarif > "$RUNNER_TEMP/listlint.sarif" || test $? = 1
      - if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/listlint.sarif

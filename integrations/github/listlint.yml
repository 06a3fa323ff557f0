# Copy to .github/workflows/, and set the repository variable
# LISTLINT_REPOSITORY to the OWNER/NAME of your copy of listlint.
name: listlint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write # for the SARIF upload

jobs:
  listlint:
    runs-on: ubuntu-latest
    env:
      LISTLINT_CACHE: /tmp/listlint-cache
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.LISTLINT_REPOSITORY }}
          path: .listlint # ./... skips a folder whose name starts with a dot
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: actions/cache@v4
        with:
          path: /tmp/listlint-cache
          key: listlint-${{ github.sha }}
          restore-keys: listlint-
      - run: go install -C .listlint ./cmd/listlint

      # Annotate the changed lines, and fail on warnings and errors.
      - run: listlint -format=github -fail-on=warning ./...

      # Optional: keep the findings in code scanning. Exit status 1 only means that there are some.
      - if: ${{ !cancelled() }}
        run: listlint -format=sarif ./... > listlint.sarif || test $? = 1
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: listlint.sarif

name: listlint
description: Find slice hazards in Go code. Needs the code checked out, and Go on the PATH.

inputs:
  args:
    description: The flags and packages, separated by blanks. Findings become annotations unless these name another -format.
    default: -modules
  working-directory:
    description: Where to run.
    default: .

runs:
  using: composite
  steps:
    - name: Build listlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The binary must know the project's Go, must ignore the project's go.work
      # and GOFLAGS, and must be the same in every run, since the cache is keyed on it.
      run: |
        version=$(go env GOVERSION)
        GOTOOLCHAIN="${version%%[ -]*}+auto" GOWORK=off GOFLAGS='' GOOS='' GOARCH='' CGO_ENABLED=0 \
          go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/listlint/bin/" ./cmd/listlint
        echo "$RUNNER_TEMP/listlint/bin" >> "$GITHUB_PATH"
        echo "LISTLINT_CACHE=$RUNNER_TEMP/listlint/cache" >> "$GITHUB_ENV"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/listlint/cache
        key: listlint-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ github.sha }}
        restore-keys: listlint-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-

    - name: Run listlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        LISTLINT_ARGS: ${{ inputs.args }}
      run: |
        read -r -a args <<< "${LISTLINT_ARGS//$'\n'/ }"
        listlint -format=github "${args[@]}"

    # actions/cache alone would save nothing after a finding has failed the job.
    - if: ${{ !cancelled() && steps.cache.outputs.cache-primary-key != '' && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/listlint/cache
        key: ${{ steps.cache.outputs.cache-primary-key }}

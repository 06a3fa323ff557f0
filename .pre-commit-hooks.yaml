- id: listlint
  name: listlint
  description: Find slice hazards in Go code.
  language: golang
  entry: listlint -modules
  files: '\.go$|(^|/)(go\.mod|go\.work|listlint\.toml)$'
  pass_filenames: false # a change can bring a finding into another file or package

repos:
  - repo: GIT-URL # of your copy of listlint; a path will do
    rev: COMMIT # or a tag
    hooks:
      - id: listlint
        # args: [-new-from-rev=HEAD] # only what this commit brings in

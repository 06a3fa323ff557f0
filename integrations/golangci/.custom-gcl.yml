# `golangci-lint custom` reads this file and builds ./custom-gcl.
version: v2.15.0
plugins:
  - module: github.com/listlint/listlint
    import: github.com/listlint/listlint/integrations/golangci
    path: ../.. # the listlint checkout, from this file

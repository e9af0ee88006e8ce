- id: pegasp-check
  name: pegasp check
  description: Reports what CPython would refuse to compile. Builds Pegasp with cargo on first use.
  entry: pegasp/cli/pre-commit-hook
  language: script
  types_or: [python, pyi, jupyter]
  require_serial: true

- id: pegasp-check-installed
  name: pegasp check
  description: Reports what CPython would refuse to compile, with the pegasp command on the PATH.
  entry: pegasp check
  language: system
  types_or: [python, pyi, jupyter]
  require_serial: true

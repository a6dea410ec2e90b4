- id: cc-enforcer
  name: cc-enforcer
  description: Judge what the commit adds by the project's rules.
  language: python
  entry: cc-match --staged
  pass_filenames: false
  always_run: true
  stages: [pre-commit]

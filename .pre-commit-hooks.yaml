- id: reprolens
  name: reprolens
  description: Stop a commit that holds a blocker.
  entry: reprolens check
  args: [--fail-on-blockers]
  language: python
  language_version: python3.15
  pass_filenames: false
  always_run: true

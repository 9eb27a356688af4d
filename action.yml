name: reprolens
description: Find what will stop your research code from running, and score its readiness.
branding: {icon: check-circle, color: blue}

inputs:
  path:
    description: The artifact's folder.
    default: .
  rubric:
    description: A bundled rubric's name, or a YAML file.
    default: ""
  fail-under:
    description: Fail where readiness is below this score.
    default: ""
  fail-on-blockers:
    description: Fail on any blocker that is not waived.
    default: "true"
  baseline:
    description: An earlier JSON report. Only what got worse since then fails.
    default: ""

outputs:
  json:
    description: The path of the JSON report.
    value: ${{ steps.check.outputs.json }}
  sarif:
    description: The path of the SARIF log.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with: {python-version: "3.15", update-environment: false}
    - name: Install reprolens
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/reprolens"
        "$RUNNER_TEMP/reprolens/bin/pip" install -q "$GITHUB_ACTION_PATH"
    - id: check
      name: Check the artifact
      shell: bash
      env:
        ARTIFACT: ${{ inputs.path }}
        RUBRIC: ${{ inputs.rubric }}
        FAIL_UNDER: ${{ inputs.fail-under }}
        FAIL_ON_BLOCKERS: ${{ inputs.fail-on-blockers }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        check() { "$RUNNER_TEMP/reprolens/bin/reprolens" check --rubric "${RUBRIC:-default}" "$@" -- "$ARTIFACT"; }
        reports=$(mktemp -d "$RUNNER_TEMP/reports.XXXXXX")
        for format in json sarif; do
          check --output "$reports/reprolens.$format"
          echo "$format=$reports/reprolens.$format" >> "$GITHUB_OUTPUT"
        done
        gates=()
        if [ -n "$FAIL_UNDER" ]; then gates+=(--fail-under "$FAIL_UNDER"); fi
        if [ "$FAIL_ON_BLOCKERS" = true ]; then gates+=(--fail-on-blockers); fi
        if [ -n "$BASELINE" ]; then gates+=(--baseline "$BASELINE"); fi
        check --format markdown "${gates[@]}" >> "$GITHUB_STEP_SUMMARY"

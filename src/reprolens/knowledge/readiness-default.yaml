# The default readiness rubric. Weights, gates and penalties are those of ReproScore
# (doi:10.5281/zenodo.20154206). docs/rubrics.md describes each field.
name: default
version: "1.0"
description: Readiness of a research artifact in any field.

categories:
  E: {name: Environment, weight: 0.30, tau: 40, k: 1.5, description: Can the software environment be rebuilt?}
  A: {name: Data, weight: 0.25, tau: 30, k: 1.5, description: Can the inputs be found and fetched?}
  D: {name: Documentation, weight: 0.20, tau: 20, k: 1.2, description: Can a stranger tell what to do?}
  C: {name: Portability, weight: 0.15, tau: 25, k: 1.2, description: Does the code suit another machine?}
  S: {name: Signals, weight: 0.10, tau: 30, k: 1.2, description: Can results be repeated and checked?}

penalties:
  environment_hard_threshold: 10
  environment_hard_penalty: 20
  data_hard_threshold: 10
  data_hard_penalty: 15
  seed_threshold: 50
  seed_penalty: 10

ros_components:
  I: {weight: 0.30, description: The declared environment builds.}
  X: {weight: 0.25, description: The entry point ends cleanly.}
  delta: {weight: 0.20, description: Three runs give the same outputs.}
  N: {weight: 0.10, description: Notebooks run to the end.}
  E: {weight: 0.10, description: Imports succeed.}
  T: {weight: 0.05, description: The project's tests pass.}

rcs: {alpha_max: 0.70, alpha_min: 0.10}

metrics:
  dep_pinning:
    category: E
    weight: 0.25
    not_applicable: 100
    levels:
      locked: {points: 100}
      exact: {points: 80}
      versioned_share: {base: 50, points: 70, full_at: 1}
      names_only: {points: 20}
  container_spec:
    category: E
    weight: 0.30
    levels:
      pinned_recipe: {points: 100}
      unpinned_recipe: {points: 80}
      compose_or_image: {points: 80}
      base_only: {points: 50}
  env_bootstrap:
    category: E
    weight: 0.25
    levels:
      script: {points: 100}
      readme_command: {points: 80}
  python_version_declared:
    category: E
    weight: 0.20
    levels:
      declared: {points: 100}
      readme_only: {points: 50}

  data_description:
    category: A
    weight: 0.20
    levels:
      long_document: {of: document_words, at_least: 100, points: 100}
      medium_document: {of: document_words, at_least: 30, points: 70}
      short_document: {of: document_words, points: 40}
      long_section: {of: section_words, at_least: 60, points: 80}
      medium_section: {of: section_words, at_least: 20, points: 50}
      short_section: {of: section_words, points: 20}
      mention: {points: 20}
  data_pointer:
    category: A
    weight: 0.30
    levels:
      archive: {points: 100}
      database: {points: 80}
      code_host: {points: 60}
      committed_and_read: {points: 60}
      other_url: {points: 40}
      committed: {points: 25}
  workflow_orchestration:
    category: A
    weight: 0.20
    levels:
      engine: {points: 100}
      makefile: {points: 80}
      script: {points: 70}
  data_acquisition_script:
    category: A
    weight: 0.30
    levels:
      downloads: {points: 100}
      tracked: {points: 100}

  doc_structure:
    category: D
    weight: 0.25
    levels:
      sections: {points: 100, full_at: 4}
  install_instructions:
    category: D
    weight: 0.20
    levels:
      one_command: {points: 100}
      commands: {points: 70}
      prose: {points: 30}
  usage_examples:
    category: D
    weight: 0.20
    levels:
      command: {points: 100}
      snippet: {points: 60}
      folder: {points: 30}
  inline_explanation_density:
    category: D
    weight: 0.15
    not_applicable: 50
    levels:
      notebook_density: {points: 100, full_at: 0.5, blend: 0.6}
      script_density: {points: 100, full_at: 0.2, blend: 0.4}
  execution_entry_point:
    category: D
    weight: 0.10
    levels:
      entry_point: {points: 100}
      readme_says: {points: 80}
  docstring_coverage:
    category: D
    weight: 0.05
    not_applicable: 50
    levels:
      share: {points: 100, full_at: 1}
  reuse_metadata:
    category: D
    weight: 0.05
    levels:
      three_kinds: {of: kinds, at_least: 3, points: 100}
      two_kinds: {of: kinds, at_least: 2, points: 70}
      one_kind: {of: kinds, at_least: 1, points: 40}

  no_absolute_paths:
    category: C
    weight: 0.40
    not_applicable: 100
    levels:
      share: {points: 100, full_at: 1}
  import_resolvability:
    category: C
    weight: 0.35
    not_applicable: 100
    levels:
      share: {points: 100, full_at: 1}
  no_hardcoded_credentials:
    category: C
    weight: 0.15
    not_applicable: 100
    levels:
      share: {points: 100, full_at: 1}
  silent_failure_masking:
    category: C
    weight: 0.10
    not_applicable: 100
    levels:
      share: {points: 100, full_at: 1}

  seed_management:
    category: S
    weight: 0.30
    not_applicable: 100
    levels:
      share: {points: 100, full_at: 1}
  notebook_exec_order:
    category: S
    weight: 0.20
    not_applicable: 100
    levels:
      share: {points: 100, full_at: 1}
  test_file_presence:
    category: S
    weight: 0.18
    levels:
      files: {points: 100, full_at: 2}
  expected_outputs:
    category: S
    weight: 0.12
    levels:
      folder: {points: 100}
      readme: {points: 60}
      saved: {points: 40}
  ci_presence:
    category: S
    weight: 0.10
    levels:
      job: {points: 100}
  config_externalised:
    category: S
    weight: 0.06
    levels:
      config_file: {points: 100}
      options: {points: 80}
  hardware_requirements:
    category: S
    weight: 0.04
    not_applicable: 100
    levels:
      stated: {points: 100}

name: bioinformatics
version: '1.0'
description: Weighs data and environment most, for work that rests on large public data and tool chains.
categories:
  E: {name: Environment, weight: 0.35, tau: 40.0, k: 1.5, description: 'Can the software environment be rebuilt?'}
  A: {name: Data, weight: 0.4, tau: 30.0, k: 1.5, description: 'Can the inputs be found and fetched?'}
  D: {name: Documentation, weight: 0.1, tau: 20.0, k: 1.2, description: 'Can a stranger tell what to do?'}
  C: {name: Portability, weight: 0.05, tau: 25.0, k: 1.2, description: 'Does the code suit another machine?'}
  S: {name: Signals, weight: 0.1, tau: 30.0, k: 1.2, description: 'Can results be repeated and checked?'}
penalties: {environment_hard_threshold: 10.0, environment_hard_penalty: 20.0, data_hard_threshold: 10.0, data_hard_penalty: 15.0,
  seed_threshold: 50.0, seed_penalty: 10.0}
ros_components:
  I: {weight: 0.3, description: The declared environment builds.}
  X: {weight: 0.25, description: The entry point ends cleanly.}
  delta: {weight: 0.2, description: Three runs give the same outputs.}
  N: {weight: 0.1, description: Notebooks run to the end.}
  E: {weight: 0.1, description: Imports succeed.}
  T: {weight: 0.05, description: The project's tests pass.}
rcs: {alpha_max: 0.7, alpha_min: 0.1}
metrics:
  dep_pinning:
    category: E
    weight: 0.25
    levels:
      locked: {points: 100.0}
      exact: {points: 80.0}
      versioned_share: {points: 70.0, base: 50.0, full_at: 1.0}
      names_only: {points: 20.0}
    not_applicable: 100.0
  container_spec:
    category: E
    weight: 0.3
    levels:
      pinned_recipe: {points: 100.0}
      unpinned_recipe: {points: 80.0}
      compose_or_image: {points: 80.0}
      base_only: {points: 50.0}
  env_bootstrap:
    category: E
    weight: 0.25
    levels:
      script: {points: 100.0}
      readme_command: {points: 80.0}
  python_version_declared:
    category: E
    weight: 0.2
    levels:
      declared: {points: 100.0}
      readme_only: {points: 50.0}
  data_description:
    category: A
    weight: 0.2
    levels:
      long_document: {points: 100.0, of: document_words, at_least: 100.0}
      medium_document: {points: 70.0, of: document_words, at_least: 30.0}
      short_document: {points: 40.0, of: document_words}
      long_section: {points: 80.0, of: section_words, at_least: 60.0}
      medium_section: {points: 50.0, of: section_words, at_least: 20.0}
      short_section: {points: 20.0, of: section_words}
      mention: {points: 20.0}
  data_pointer:
    category: A
    weight: 0.3
    levels:
      archive: {points: 100.0}
      database: {points: 80.0}
      code_host: {points: 60.0}
      committed_and_read: {points: 60.0}
      other_url: {points: 40.0}
      committed: {points: 25.0}
  workflow_orchestration:
    category: A
    weight: 0.2
    levels:
      engine: {points: 100.0}
      makefile: {points: 80.0}
      script: {points: 70.0}
  data_acquisition_script:
    category: A
    weight: 0.3
    levels:
      downloads: {points: 100.0}
      tracked: {points: 100.0}
  doc_structure:
    category: D
    weight: 0.25
    levels:
      sections: {points: 100.0, full_at: 4.0}
  install_instructions:
    category: D
    weight: 0.2
    levels:
      one_command: {points: 100.0}
      commands: {points: 70.0}
      prose: {points: 30.0}
  usage_examples:
    category: D
    weight: 0.2
    levels:
      command: {points: 100.0}
      snippet: {points: 60.0}
      folder: {points: 30.0}
  inline_explanation_density:
    category: D
    weight: 0.15
    levels:
      notebook_density: {points: 100.0, full_at: 0.5, blend: 0.6}
      script_density: {points: 100.0, full_at: 0.2, blend: 0.4}
    not_applicable: 50.0
  execution_entry_point:
    category: D
    weight: 0.1
    levels:
      entry_point: {points: 100.0}
      readme_says: {points: 80.0}
  docstring_coverage:
    category: D
    weight: 0.05
    levels:
      share: {points: 100.0, full_at: 1.0}
    not_applicable: 50.0
  reuse_metadata:
    category: D
    weight: 0.05
    levels:
      three_kinds: {points: 100.0, of: kinds, at_least: 3.0}
      two_kinds: {points: 70.0, of: kinds, at_least: 2.0}
      one_kind: {points: 40.0, of: kinds, at_least: 1.0}
  no_absolute_paths:
    category: C
    weight: 0.4
    levels:
      share: {points: 100.0, full_at: 1.0}
    not_applicable: 100.0
  import_resolvability:
    category: C
    weight: 0.35
    levels:
      share: {points: 100.0, full_at: 1.0}
    not_applicable: 100.0
  no_hardcoded_credentials:
    category: C
    weight: 0.15
    levels:
      share: {points: 100.0, full_at: 1.0}
    not_applicable: 100.0
  silent_failure_masking:
    category: C
    weight: 0.1
    levels:
      share: {points: 100.0, full_at: 1.0}
    not_applicable: 100.0
  seed_management:
    category: S
    weight: 0.3
    levels:
      share: {points: 100.0, full_at: 1.0}
    not_applicable: 100.0
  notebook_exec_order:
    category: S
    weight: 0.2
    levels:
      share: {points: 100.0, full_at: 1.0}
    not_applicable: 100.0
  test_file_presence:
    category: S
    weight: 0.18
    levels:
      files: {points: 100.0, full_at: 2.0}
  expected_outputs:
    category: S
    weight: 0.12
    levels:
      folder: {points: 100.0}
      readme: {points: 60.0}
      saved: {points: 40.0}
  ci_presence:
    category: S
    weight: 0.1
    levels:
      job: {points: 100.0}
  config_externalised:
    category: S
    weight: 0.06
    levels:
      config_file: {points: 100.0}
      options: {points: 80.0}
  hardware_requirements:
    category: S
    weight: 0.04
    levels:
      stated: {points: 100.0}
    not_applicable: 100.0

# Workflow engines and CI systems. A file is known by its name or suffix, and counts where `content` matches.
# `default` names the files that an engine runs without being told.
engines:
  snakemake:
    names: snakefile
    suffixes: .smk .snakefile .snake .snakemake .rules
    content: ^[ \t]*(?:(?:rule|checkpoint|module)\b[ \w]*:|include:|use rule )
    default: snakefile
  nextflow:
    suffixes: .nf
    content: ^[ \t]*(?:(?:process|workflow)\b[ \w]*\n?\{|include \{)
    default: main.nf
  cwl:
    suffixes: .cwl
    content: class"?:[ ]*["']?(?:Workflow|CommandLineTool)
    default: main.cwl workflow.cwl
  wdl:
    suffixes: .wdl
    content: ^[ \t]*(?:workflow|task) +\w+\s{0,9}\{
    default: main.wdl workflow.wdl
  dvc:
    names: dvc.yaml dvcfile
    content: ^[ \t]*cmd:[ \t]*[\S\n]
    default: dvc.yaml dvcfile
  targets:
    names: _targets.r
    content: ^[^#\n]*\btar_(?:target|plan|source|map|render|file)
    default: _targets.r
  drake:
    names: _drake.r plan.r make.r
    content: ^[^#\n]*\bdrake_(?:plan|config)\(
    default: _drake.r make.r
  remake: {names: remake.yml, content: '^targets:\s+\S', default: remake.yml}
  doit: {names: dodo.py, content: '^def task_\w', default: dodo.py}
  mlflow: {names: mlproject, content: '^[ \t]+command:', default: mlproject}
  ploomber: {names: pipeline.yaml, content: '^[ \t]*- source:', default: pipeline.yaml}
  reana: {names: reana.yaml reana.yml, content: '^workflow:\s+\S', default: reana.yaml reana.yml}
  calkit: {names: calkit.yaml, content: '^pipeline:\s+\S', default: calkit.yaml}
  galaxy: {suffixes: .ga, content: '"a_galaxy_workflow"'}
  knime: {names: workflow.knime, content: 'key="nodes"'}
  bpipe: {suffixes: .groovy .pipe, content: '^[ \t]*(?:Bpipe\.)?run *\{'}
# Engines whose workflows are Python programs, by the module that those import.
libraries: airflow luigi prefect dagster kedro metaflow parsl ruffus pytask pydra flytekit kfp redun toil Pegasus
# Programs that run a workflow.
runners: >-
  snakemake nextflow cwltool cwl-runner toil-cwl-runner miniwdl cromwell doit kedro ploomber showyourwork
  reana-client luigi pytask bpipe

# A job is a key that holds one of `steps`, under one of `jobs` or else at the top; or a filled key of `top`.
ci:
  GitHub Actions: {folders: .github/workflows, jobs: jobs, steps: steps uses}
  Forgejo Actions: {folders: .forgejo/workflows .gitea/workflows, jobs: jobs, steps: steps uses}
  GitLab CI: {paths: .gitlab-ci.yml .gitlab-ci.yaml, steps: script trigger extends run, top: include}
  CircleCI: {paths: .circleci/config.yml .circleci/config.yaml circle.yml, jobs: jobs workflows, steps: steps jobs, top: test}
  Travis CI: {paths: .travis.yml .travis.yaml, top: script jobs matrix install language}
  AppVeyor: {paths: appveyor.yml .appveyor.yml, top: test_script build_script install}
  Azure Pipelines:
    paths: azure-pipelines.yml .azure-pipelines.yml azure-pipelines.yaml
    folders: .azure-pipelines .azure
    top: steps jobs stages extends
  Bitbucket Pipelines: {paths: bitbucket-pipelines.yml, top: pipelines}
  Drone: {paths: .drone.yml .drone.yaml, top: steps pipeline}
  Woodpecker: {paths: .woodpecker.yml .woodpecker.yaml, folders: .woodpecker, top: steps pipeline}
  Buildkite: {folders: .buildkite, top: steps}
  Cirrus CI: {paths: .cirrus.yml, steps: script test_script build_script}
  Semaphore: {folders: .semaphore, top: blocks}
  SourceHut: {paths: .build.yml, folders: .builds, top: tasks}
  Cloud Build: {paths: cloudbuild.yaml cloudbuild.yml, top: steps}
  CodeBuild: {paths: buildspec.yml, top: phases}
  Wercker: {paths: wercker.yml, steps: steps}

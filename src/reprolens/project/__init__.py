"""Reads what surrounds the code: documents, tasks, workflows, data, results and metadata."""

from itertools import islice

from reprolens.facts.code import Script
from reprolens.facts.environment import Environment
from reprolens.facts.project import Project
from reprolens.project.ci import read_ci
from reprolens.project.configuration import read_configuration
from reprolens.project.data import read_data
from reprolens.project.layout import Layout
from reprolens.project.metadata import example_folders, read_metadata
from reprolens.project.other_tests import other_tests
from reprolens.project.outputs import read_outputs
from reprolens.project.plan import read_plan
from reprolens.project.programs import Programs
from reprolens.project.readme import read_readme
from reprolens.project.readme_files import read_readme_files, read_subfolder_readmes
from reprolens.project.stated_needs import MAX_STATED_NEEDS, read_stated_needs
from reprolens.project.tasks import read_tasks
from reprolens.project.workflows import read_pipelines, read_workflows
from reprolens.readers.project_files import ProjectFiles


def read_project(files: ProjectFiles, scripts: tuple[Script, ...], environment: Environment) -> Project:
    layout = Layout(files)
    programs = Programs(layout, scripts, environment)
    tasks = read_tasks(programs)
    programs.add_tasks(tasks)
    workflows = read_workflows(layout, scripts)
    documents = read_readme_files(layout, scripts)
    headings = (section.heading for sections in documents.values() for section in sections)
    programs.add_title(next(filter(None, headings), ""))
    readme = read_readme(documents, programs)
    others = tuple(read_readme(found, programs) for found in read_subfolder_readmes(layout, documents))
    configuration, secrets = read_configuration(layout, scripts, workflows, readme)
    said = (section for found in (readme, *others) for section in found.sections)
    ci, unread_ci = read_ci(layout)
    return Project(
        home=layout.home,
        names=frozenset(programs.names),
        readme=readme,
        subfolder_readmes=others,
        plan=read_plan((readme, *others), programs, workflows, tasks),
        stated_needs=tuple(islice(read_stated_needs(said), MAX_STATED_NEEDS)),
        pipelines=read_pipelines(programs),
        tasks=tasks,
        workflows=workflows,
        data=read_data(layout, scripts, readme, tasks, workflows, configuration),
        outputs=read_outputs(layout, scripts, readme),
        configuration=configuration,
        secrets=secrets,
        ci=ci,
        unread_ci=unread_ci,
        metadata=read_metadata(layout),
        other_tests=other_tests(layout),
        examples=example_folders(layout, scripts),
    )

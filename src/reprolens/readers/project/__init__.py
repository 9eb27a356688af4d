from reprolens.readers.facts.code import Script
from reprolens.readers.facts.environment import Environment
from reprolens.readers.facts.project import Project
from reprolens.readers.project_files import ProjectFiles


def read_project(files: ProjectFiles, scripts: tuple[Script, ...], environment: Environment) -> Project:
    return Project()

"""Runs every reader over one listing."""

from reprolens.artifact.imports import ImportIndex
from reprolens.artifact.waivers import read_waivers
from reprolens.ecosystems import read_environment, with_documents
from reprolens.facts.artifact import Facts
from reprolens.flow.evaluator import deep_stack
from reprolens.languages.codebase import ArtifactCode
from reprolens.languages.tracing import trace_steps
from reprolens.project import read_project
from reprolens.readers.garbage_collection import collector_paused
from reprolens.readers.ownership import own_files, own_unread
from reprolens.readers.project_files import ProjectFiles
from reprolens.sources.listing import Listing


@collector_paused()
@deep_stack()
def read_artifact(listing: Listing, *, digests: bool = False) -> Facts:
    files = ProjectFiles(listing, own_files(listing), digests=digests)
    environment = read_environment(files)
    codebase = ArtifactCode(files)
    scripts = codebase.scripts()
    project = read_project(files, scripts, environment)
    environment = with_documents(environment, project, scripts)
    traces = trace_steps(codebase, project.plan.steps)
    incomplete_traces = trace_steps(codebase, project.plan.incomplete)
    waivers = read_waivers(files)
    unread = sorted({*own_unread(listing), *files.unread.values()}, key=lambda item: (item.path, item.reason))
    imports = ImportIndex(listing, scripts, environment)
    return Facts(
        listing,
        files.paths,
        scripts,
        environment,
        imports,
        project,
        tuple(unread),
        files.digests,
        waivers,
        traces,
        incomplete_traces,
    )

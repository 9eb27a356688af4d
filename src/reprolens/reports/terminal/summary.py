from reprolens.model.collection import Triage
from reprolens.reports.render import write
from reprolens.reports.store import triage_document


def triage_to_terminal(triage: Triage) -> str:
    return write(triage_document(triage))

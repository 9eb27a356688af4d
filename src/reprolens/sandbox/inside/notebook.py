"""Runs in the sandbox, in the driver's environment: feeds a notebook to a kernel, cell by cell.

The arguments are the kernel's command. The notebook and the results pass through the exchange folder.
"""

import copy
import json
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

EXCHANGE = Path(os.environ["REPROLENS_EXCHANGE"])


def _outputs(cells: list[Any]) -> dict[int, list[Any]]:
    return {n: cell.get("outputs", []) for n, cell in enumerate(cells, 1) if cell.get("cell_type") == "code"}


def _show(cell: Any, number: int) -> None:
    outputs = cell.get("outputs", [])
    if text := "".join(item.get("text") or "\n".join(item.get("traceback", [])) for item in outputs):
        print(f"[cell {number}]\n{text.rstrip()}", flush=True)


def _has_code(cell: Any) -> bool:
    return bool(cell.cell_type == "code" and cell.source.strip())


def _tell_tracer(target: str, **fields: int) -> None:
    with suppress(OSError):  # It sees the attempt.
        os.open(f"/probes/note/{target}/{json.dumps(fields)}", os.O_RDONLY)


def main() -> None:
    nbformat, nbclient = import_module("nbformat"), import_module("nbclient")
    errors = import_module("nbclient.exceptions")
    spec = Path("/tmp/.jupyter/kernels/probe")
    spec.mkdir(parents=True, exist_ok=True)
    (spec / "kernel.json").write_text(json.dumps({"argv": sys.argv[1:], "display_name": "", "language": ""}))
    os.environ["JUPYTER_PATH"] = "/tmp/.jupyter"

    # Without nbformat's validation, which Jupyter itself only warns about.
    notebook = nbformat.convert(nbformat.reader.reads((EXCHANGE / "notebook.json").read_text("utf-8")), 4)
    for cell in notebook.cells:
        cell.setdefault("metadata", nbformat.NotebookNode())
    result: dict[str, Any] = {"saved": copy.deepcopy(_outputs(notebook.cells))}

    def starting(cell: Any, cell_index: int) -> None:
        result["cell"] = cell_index + 1
        # IPython numbers a cell's lines from the first that is not blank.
        result["blank_lines"] = cell.source[: -len(cell.source.lstrip())].count("\n")
        result["started"] = result.get("started", 0) + 1
        (EXCHANGE / "cell").write_text(str(cell_index + 1))
        _tell_tracer("cell", cell=cell_index + 1)

    def ended(cell: Any, cell_index: int, execute_reply: Any) -> None:
        _show(cell, cell_index + 1)
        result["reply"] = reply = execute_reply["content"]
        # %run, widgets and displays can show an error and still report that the cell went well.
        shown = [item for item in cell.get("outputs", []) if item.get("output_type") == "error"]
        if shown and reply["status"] == "ok" and "raises-exception" not in cell.metadata.get("tags", []):
            result["reply"] = shown[0]
            raise errors.CellExecutionError("", "", "")
        if reply["status"] == "ok" and not any(map(_has_code, notebook.cells[cell_index + 1 :])):
            _tell_tracer("jobs")  # It answers when those that the notebook started have ended.

    client = nbclient.NotebookClient(
        notebook,
        kernel_name="probe",
        timeout=None,
        startup_timeout=120,
        iopub_timeout=120,  # After the usual 4 s, which a busy machine can take, a cell's output is dropped.
        record_timing=False,
        shutdown_kernel="graceful",
        on_cell_execute=starting,
        on_cell_executed=ended,
    )
    result["cells"] = sum(map(_has_code, notebook.cells))
    try:
        client.execute()
    except errors.CellExecutionError:
        reply = result["reply"]
        result["error"] = {name: reply[name] for name in ("ename", "evalue", "traceback") if reply.get(name)}
    except errors.DeadKernelError:
        result["error"] = {"ename": "DeadKernelError", "evalue": "the kernel died"}
    result["outputs"] = _outputs(notebook.cells[: result.get("cell", 0)])
    # Outputs can hold NaN and halves of surrogate pairs, which JSON proper cannot.
    proper = json.dumps(json.loads(json.dumps(result), parse_constant=str), ensure_ascii=False)
    (EXCHANGE / "result.json").write_bytes(proper.encode(errors="replace"))


if __name__ == "__main__":
    main()

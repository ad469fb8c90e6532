#!/usr/bin/env python3
"""Stands in for UnrealEditor-Cmd: runs its -script with a small module "unreal".

The variable EDITOR_FAULTS lists what goes wrong, as in "BP_Door:compile start:crash".
A save copies the file of the package's name from $WORK/saves.
"""
import os
import pathlib
import shutil
import sys
import time
import types

assert {"-run=pythonscript", "-unattended", "-nullrhi"} <= set(sys.argv), sys.argv
content = pathlib.Path(sys.argv[1]).parent / "Content"
faults = os.environ.get("EDITOR_FAULTS", "").split()
levels, actors = [], []


def log(line):
    print("[2025.03.04-10.00.00:000][  0]" + line, flush=True)


def has(name, fault):
    return name.rsplit("/", 1)[-1] + ":" + fault in faults


def file_of(name):
    return next(content.glob(name[len("/Game/"):] + ".u*"), None)


def stumble(name):
    if has(name, "crash"):
        log("LogCore: Error: Assertion failed: Pin != nullptr")
        log("LogCore: Error: [Callstack] 0x0000 UnknownFunction")
        os._exit(3)
    while has(name, "hang"):
        log("LogShaderCompilers: Display: Still waiting")
        time.sleep(0.1)


class Blueprint:
    def __init__(self, name):
        self.name = name

    def get_editor_property(self, name):
        return {"status": "error" if has(self.name, "compile") else "fine"}[name]


def load_asset(path):
    name = path.split(".")[0]
    stumble(name)
    if has(name, "reference"):
        log(f"LoadErrors: Warning: While trying to load package {name}, a dependent package /Game/Key was not available.")
    return file_of(name) and (Blueprint(name) if "BP_" in name else name)


def compile_blueprint(blueprint):
    if has(blueprint.name, "compile"):
        log(f"LogBlueprint: Error: [AssetLog] {file_of(blueprint.name)}: [Compiler] In use pin Key no longer exists")


def load_map(name):
    levels.append(name)
    return file_of(name)


def get_actor_descs():
    files = content.glob("__ExternalActors__/" + levels[-1][len("/Game/"):] + "/*/*/*")
    names = ["/Game/" + f.relative_to(content).with_suffix("").as_posix() for f in files]
    return [types.SimpleNamespace(guid=name, actor_package=name) for name in names]


def save_packages(names, only_dirty):
    (name,) = names
    file = file_of(name)
    if only_dirty or not file.stat().st_mode & 0o200 or "__External" in name and name not in actors:
        return False
    file.write_bytes(b"half")
    if has(name, "tear"):
        os._exit(3)
    if not has(name, "garble"):
        shutil.copyfile(pathlib.Path(os.environ["WORK"], "saves", file.name), file)
    return True


ns = types.SimpleNamespace
sys.modules["unreal"] = ns(
    log=lambda text: log("LogPython: " + text),
    load_asset=load_asset,
    load_package=lambda name: file_of(name) and name,
    Blueprint=Blueprint,
    BlueprintStatus=ns(BS_ERROR="error"),
    BlueprintEditorLibrary=ns(compile_blueprint=compile_blueprint),
    EditorLoadingAndSavingUtils=ns(load_map=load_map, save_packages=save_packages),
    WorldPartitionBlueprintLibrary=ns(get_actor_descs=get_actor_descs, load_actors=actors.extend),
)
stumble("start")
log("LogObj: Error: An error that the project always has")
(script,) = [word[len("-script="):] for word in sys.argv if word.startswith("-script=")]
exec(pathlib.Path(script).read_text(), {})
sys.exit(1)

# Runs inside Unreal Editor. git-nuif writes JOB above this line, and follows the lines that say() logs.
# Unreal 4 has Python 2.7.
import unreal


def say(event, index, text=""):
    unreal.log("git-nuif-verify %s %d %s" % (event, index, " ".join(text.split())))


def load(target):
    """Returns the asset, or None for a level or an actor."""
    if not target["level"]:
        asset = unreal.load_asset(target["asset"])
        if asset is None:
            raise RuntimeError("the editor could not load it")
        return asset
    if unreal.EditorLoadingAndSavingUtils.load_map(target["level"]) is None:
        raise RuntimeError("the editor could not open the level")
    if target["level"] != target["name"] and hasattr(unreal, "WorldPartitionBlueprintLibrary"):
        # World Partition leaves actors unloaded until they are asked for.
        partition = unreal.WorldPartitionBlueprintLibrary
        actors = [a.guid for a in partition.get_actor_descs() or [] if str(a.actor_package).lower() == target["name"].lower()]
        if actors:
            partition.load_actors(actors)
    return None


def verify(index, target):
    asset = load(target)
    package = unreal.load_package(target["name"])
    if package is None:
        raise RuntimeError("the editor could not load it")
    # Unreal 4 has no call for this, and compiles only as it loads.
    if isinstance(asset, unreal.Blueprint) and hasattr(unreal, "BlueprintEditorLibrary"):
        unreal.BlueprintEditorLibrary.compile_blueprint(asset)
        try:
            failed = asset.get_editor_property("status") == unreal.BlueprintStatus.BS_ERROR
        except Exception:
            # Where scripts cannot read the status, the compiler's lines in the log decide.
            failed = False
        if failed:
            raise RuntimeError("it does not compile")
    if JOB["save"]:
        say("saving", index)
        if not unreal.EditorLoadingAndSavingUtils.save_packages([package], False):
            raise RuntimeError("the editor could not save it; close it in any other editor")


for index, target in enumerate(JOB["targets"]):
    say("begin", index)
    try:
        verify(index, target)
    except Exception as error:
        say("failed", index, "%s" % error)
    say("end", index)

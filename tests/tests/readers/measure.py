"""Prints what trimesh finds in each model file, as a line of JSON."""

import json
import sys
from typing import Any

import numpy as np
import trimesh


def texels(visual: Any) -> list[list[int]]:
    """The texture's pixels, top row first."""
    material = getattr(visual, "material", None)
    image = getattr(material, "image", None) or getattr(material, "baseColorTexture", None)
    return np.asarray(image.convert("RGB")).reshape(-1, 3).tolist() if image else []


def colors(visual: Any) -> list[list[int]]:
    """The distinct vertex colours, as the file has them."""
    if visual.kind == "vertex":
        found = visual.vertex_colors
    else:
        found = getattr(visual, "vertex_attributes", {}).get("color", np.empty((0, 3)))
        found = trimesh.visual.color.to_rgba(found) if len(found) else found
    return [list(map(int, color)) for color in np.unique(found[:, :3], axis=0)]


for path in sys.argv[1:]:
    # Without processing nothing is welded, so a mesh is closed only if its indices close it.
    (mesh,) = trimesh.load_scene(path, process=False).geometry.values()
    facts = {
        "vertices": len(mesh.vertices),
        "triangles": len(mesh.faces),
        "closed": mesh.is_watertight,
        "area": mesh.area,
        "colors": colors(mesh.visual),
        "texels": texels(mesh.visual),
    }
    print(json.dumps(facts))

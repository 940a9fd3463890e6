package dev.offstage.kinematic.view;

import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;
import java.util.List;
import java.util.Map;

/** The colours of things, as 0xRRGGBB, chosen for a dark background. */
public final class Palette {
    public static final int BACKGROUND = 0x141a24;
    public static final int WALL = 0x4a566b;
    public static final int MIRROR = 0x8fe3f0;
    public static final int FAN = 0x62d2a2;
    public static final int PORTAL = 0xb78cf7;
    public static final int DOOR = 0xf07868;
    public static final int IDLE = 0x8d99ad;

    private static final Map<String, Integer> FAMILIAR = Map.ofEntries(
            Map.entry("rock", 0xb59a82),
            Map.entry("ore", 0xf08a4b),
            Map.entry("coal", 0x8893c9),
            Map.entry("slag", 0x9aa08c),
            Map.entry("ingot", 0xffd166),
            Map.entry("plate", 0xc9d8ea),
            Map.entry("gear", 0xa5e075),
            Map.entry("sand", 0xe9d3a1),
            Map.entry("glass", 0x6fe0d0),
            Map.entry("blank", 0x6cb6ff),
            Map.entry("lens", 0xf59be0),
            Map.entry("clock", 0xfff3b0),
            Map.entry("spark", 0xff6b7a),
            Map.entry("steam", 0xdfe8f0));
    private static final List<Integer> OTHERS = List.of(
            0xff8fa3, 0xffb86b, 0xf1e06b, 0x9be564, 0x5fe0b7, 0x64d2ff, 0x8fa8ff, 0xc79bff, 0xff9be8, 0xd9b38c,
            0xb8e0d2);

    private Palette() {}

    public static int of(String resource) {
        Integer familiar = FAMILIAR.get(resource);
        return familiar != null ? familiar : OTHERS.get(Math.floorMod(resource.hashCode(), OTHERS.size()));
    }

    public static int of(Part part) {
        if (part instanceof Part.Machine machine) {
            Recipe recipe = machine.recipe();
            List<Recipe.Term> terms = recipe.outputs().isEmpty() ? recipe.inputs() : recipe.outputs();
            return terms.isEmpty() ? IDLE : of(terms.get(0).resource());
        } else if (part instanceof Part.Wall) {
            return WALL;
        } else if (part instanceof Part.Mirror) {
            return MIRROR;
        } else if (part instanceof Part.Fan) {
            return FAN;
        } else if (part instanceof Part.Door) {
            return DOOR;
        }
        return PORTAL;
    }
}

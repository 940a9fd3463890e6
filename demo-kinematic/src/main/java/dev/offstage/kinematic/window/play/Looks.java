package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Look;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives each kind of resource a look that no other kind has, and that it keeps from room to room. Its colour is the
 * palette's; its shape is the first that no earlier kind of a like colour has taken.
 */
public final class Looks {
    /** Colours that are closer than this are hard to tell apart on a dot. Black and white are 765 apart. */
    private static final double ALIKE = 125;

    private final Game game;
    private final Map<String, Look> byName = new HashMap<>();
    private final Map<Integer, BitSet> variantsByColour = new HashMap<>();

    Looks(Game game) {
        this.game = game;
    }

    /** Of a kind, as a flying resource's cargo gives it. */
    public Look of(int kind) {
        return of(game.resourceName(kind));
    }

    public Look of(String resource) {
        Look look = byName.get(resource);
        if (look == null) {
            // In the game's order, so that a look does not depend on which room was seen first.
            game.resourceNames().forEach(name -> byName.computeIfAbsent(name, this::choose));
            look = byName.computeIfAbsent(resource, this::choose);
        }
        return look;
    }

    private Look choose(String resource) {
        int colour = Palette.of(resource);
        BitSet taken = new BitSet();
        variantsByColour.forEach((other, variants) -> {
            if (distance(colour, other) < ALIKE) {
                taken.or(variants);
            }
        });
        int variant = taken.nextClearBit(0);
        variantsByColour.computeIfAbsent(colour, unused -> new BitSet()).set(variant);
        return new Look(colour, variant);
    }

    /** Weighted as the eye weighs red, green and blue. */
    private static double distance(int a, int b) {
        int red = (a >> 16) - (b >> 16);
        int green = ((a >> 8) & 255) - ((b >> 8) & 255);
        int blue = (a & 255) - (b & 255);
        return Math.sqrt(3.0 * red * red + 4.0 * green * green + 2.0 * blue * blue);
    }
}

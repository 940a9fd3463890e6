package dev.offstage.history.preset.internal;

import dev.offstage.core.internal.Kernel;

/** The presets that a world with history gets without asking. What the game describes itself takes their place. */
public final class DefaultPresets {
    private DefaultPresets() {}

    /** Call before the game describes its state. */
    public static void addTo(Kernel kernel) {
        try {
            Class.forName("com.badlogic.gdx.physics.box2d.Body", false, DefaultPresets.class.getClassLoader());
        } catch (ClassNotFoundException withoutBox2d) {
            return;
        }
        Box2dBodies.addTo(kernel, null);
    }
}

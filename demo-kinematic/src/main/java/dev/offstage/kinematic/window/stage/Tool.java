package dev.offstage.kinematic.window.stage;

/** What the mouse does on the stage. The number keys choose them in this order. */
public enum Tool {
    AIM("Aim", "Drag from a machine to aim it, or from a resource to flick it. Click to inspect."),
    MACHINE("Machine", "Click to build a machine, or drag to give it a size."),
    MIRROR("Mirror", "Drag to build a mirror. Resources bounce off it."),
    WALL("Wall", "Drag to build a wall. It destroys what hits it."),
    REMOVE("Remove", "Click an object to remove it."),
    MOVE("Move", "Drag an object to move it, or its round handle to turn it."),
    FAN("Fan", "Click to build a fan, or drag to give it a size. It pushes what flies through it."),
    PORTAL("Portal", "Click to build a portal, or drag to give it a size. Then click where it leads."),
    DOOR("Door", "Drag to build a door. Then click the machine whose work opens it.");

    private final String label;
    private final String hint;

    Tool(String label, String hint) {
        this.label = label;
        this.hint = hint;
    }

    public String label() {
        return label;
    }

    public String hint() {
        return hint;
    }
}

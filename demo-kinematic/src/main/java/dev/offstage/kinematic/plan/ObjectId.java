package dev.offstage.kinematic.plan;

/** An object's lasting address: its room, and its id in that room's map. What the player builds has a negative id. */
public record ObjectId(String room, int id) {
    @Override
    public String toString() {
        return room + ":" + id;
    }
}

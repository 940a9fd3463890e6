package dev.offstage.core;

/**
 * One field that differs between two states.
 *
 * @param stableId the entity's stable id, or 0 for state outside entities
 * @param entity its Artemis id, on the left if it exists there; -1 for state outside entities
 * @param component the component's simple name, or the name of an alarm or of tracked state
 * @param field the path inside it, such as {@code velocity.x} or {@code items[2]}; empty if one side lacks all of it
 * @param left the value on the left, as text
 * @param right the value on the right, as text
 */
public record Difference(long stableId, int entity, String component, String field, String left, String right) {
    @Override
    public String toString() {
        String owner = entity < 0 ? "" : " of entity " + entity + " (stable id " + stableId + ")";
        return component + (field.isEmpty() ? "" : "." + field) + owner + ": " + left + " / " + right;
    }
}

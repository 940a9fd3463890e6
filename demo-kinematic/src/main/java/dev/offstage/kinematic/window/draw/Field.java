package dev.offstage.kinematic.window.draw;

import java.util.function.Predicate;

/**
 * A line of text that the player can change.
 *
 * @param key tells it from the other fields, from one frame to the next
 * @param modal whether it takes the keys for as long as it is drawn, as in a dialog
 * @param accept is given what was entered, and returns false to leave the player editing it
 */
public record Field(Object key, String value, boolean modal, Predicate<String> accept) {}

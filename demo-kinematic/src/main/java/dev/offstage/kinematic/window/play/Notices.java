package dev.offstage.kinematic.window.play;

import java.util.ArrayList;
import java.util.List;

/** The last few messages to the player. Each stays for as long as it takes to read. */
public final class Notices {
    private static final int MOST = 3;

    /** A message, and when it goes, in seconds of play. */
    public record Notice(String text, boolean error, double until) {}

    private final List<Notice> shown = new ArrayList<>();
    private double now;

    public void tell(String text) {
        add(text, false);
    }

    public void complain(String text) {
        add(text, true);
    }

    /** Oldest first. */
    public List<Notice> shown() {
        return List.copyOf(shown);
    }

    /** Takes down the messages that begin so. */
    void withdraw(String start) {
        shown.removeIf(notice -> notice.text.startsWith(start));
    }

    void advance(double seconds) {
        now += seconds;
        shown.removeIf(notice -> notice.until < now);
    }

    private void add(String text, boolean error) {
        shown.removeIf(notice -> notice.text.equals(text));
        if (shown.size() == MOST) {
            shown.remove(0);
        }
        shown.add(new Notice(text, error, now + (error ? 6 : 2.5) + Math.min(8, text.length() / 30.0)));
    }
}

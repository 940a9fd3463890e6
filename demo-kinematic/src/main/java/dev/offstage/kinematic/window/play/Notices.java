package dev.offstage.kinematic.window.play;

import dev.offstage.OffstageException;
import dev.offstage.kinematic.input.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** The last few messages to the player. Each stays for as long as it takes to read. */
public final class Notices {
    private static final int MOST = 3;
    private static final int LONGEST_LIST = 3;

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

    /** Runs something that may refuse the player's input, and says whether it worked. A refusal is shown after a prefix. */
    public boolean attempt(String prefix, Runnable action) {
        try {
            action.run();
            return true;
        } catch (BadInputException | OffstageException e) {
            complain(prefix + e.getMessage());
            return false;
        }
    }

    /** Oldest first. */
    public List<Notice> shown() {
        return List.copyOf(shown);
    }

    /** Takes down the messages that begin so. */
    public void withdraw(String start) {
        shown.removeIf(notice -> notice.text.startsWith(start));
    }

    void advance(double seconds) {
        now += seconds;
        shown.removeIf(notice -> notice.until < now);
    }

    /** The first few lines as one, and how many more there are. */
    static String brief(List<String> lines) {
        String first = String.join("; ", lines.subList(0, Math.min(LONGEST_LIST, lines.size())));
        return lines.size() <= LONGEST_LIST ? first : first + "; and " + (lines.size() - LONGEST_LIST) + " more";
    }

    private void add(String text, boolean error) {
        shown.removeIf(notice -> notice.text.equals(text));
        if (shown.size() == MOST) {
            shown.remove(0);
        }
        shown.add(new Notice(text, error, now + (error ? 6 : 2.5) + Math.min(8, text.length() / 30.0)));
    }
}

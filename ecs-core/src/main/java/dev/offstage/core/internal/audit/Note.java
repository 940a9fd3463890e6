package dev.offstage.core.internal.audit;

/**
 * Something that an audit has found.
 *
 * @param detail completes a sentence that begins with the path
 * @param fix lines of Java for the state model, or a comment where the fix takes a decision
 */
public record Note(String path, String detail, String fix) {
    /** One whose fix takes a decision. */
    Note(String path, String detail) {
        // A backslash and a u would be read as an escape, even in a comment.
        this(path, detail, ("// " + path + " " + detail + ".").replaceAll("[\\r\\n\\\\]", " "));
    }

    Note withFix(String lines) {
        return new Note(path, detail, lines);
    }
}

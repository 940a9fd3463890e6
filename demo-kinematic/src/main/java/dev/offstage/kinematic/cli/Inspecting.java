package dev.offstage.kinematic.cli;

import dev.offstage.inspector.Inspector;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.window.play.Session;
import java.io.PrintWriter;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** What {@code inspect} and {@code play --inspect} share. */
final class Inspecting {
    private static final int FRAME_MILLIS = 16;

    /** Takes the next argument for the port only if it is a number, so that the world may follow the option. */
    static final class OptionalPort implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete")
        public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
            boolean given = !arguments.isEmpty() && arguments.peek().matches("-?\\d{1,9}");
            option.setValue(given ? Integer.parseInt(arguments.pop()) : 0);
        }
    }

    private Inspecting() {}

    /** An inspector that prints its address. */
    static Inspector.Builder on(int port, PrintWriter out) {
        Numbers.require("the port", port, 0, 65_535);
        return Inspector.builder().port(port).onAddress(address -> {
            out.println("Offstage inspector: " + address);
            out.flush();
        });
    }

    /** Plays in real time with no window, until the thread is interrupted. Nobody could end a pause, so there is none. */
    static void playOn(Session session) {
        try {
            for (long last = System.nanoTime(); ; ) {
                Thread.sleep(FRAME_MILLIS);
                long now = System.nanoTime();
                session.transport().playhead().setPaused(false);
                session.advance((now - last) / 1e9);
                last = now;
            }
        } catch (InterruptedException ended) {
            // That is how a caller in the same JVM ends it.
            // The session still has files to close, so the flag stays clear.
            session.inspectorPage().close();
        }
    }
}

package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.TextFile;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.script.Detail;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Kinematic's entry point. */
@CommandLine.Command(
        name = "kinematic",
        description = "A factory of machines that fling resources from room to room.",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            Main.DONE + ":Done.",
            Main.DIVERGED + ":verify or replay found a divergence.",
            Main.BAD_INPUT + ":Bad input, or output that cannot be written. Standard error has the cause, as well as"
                    + " warnings and progress.",
            Main.CRASHED + ":A fault in Kinematic itself, with a stack trace."
        },
        version = "Kinematic 0.2.0",
        subcommands = {
            PlayCommand.class,
            RunCommand.class,
            ReplayCommand.class,
            InspectCommand.class,
            CheckCommand.class,
            VerifyCommand.class,
            GenerateCommand.class
        })
public final class Main {
    static final int DONE = 0;
    static final int DIVERGED = 1;
    static final int BAD_INPUT = 2;
    /** A fault of Kinematic's own, which must not be taken for a divergence. */
    static final int CRASHED = 70;

    private Main() {}

    public static void main(String[] arguments) {
        // A short report goes out in one piece, so it is all written before `head` can close the pipe.
        System.exit(execute(
                new PrintWriter(System.out, false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    /** Runs one command line, and returns its exit status. */
    static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        int status = dispatch(out, err, arguments);
        if (out.checkError()) {
            refuse(err, "standard output could not be written; is the disk full, or the pipe closed?");
            return status == DONE ? BAD_INPUT : status;
        }
        return status;
    }

    private static int dispatch(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            return new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .registerConverter(Path.class, text -> convert(() -> TextFile.resolve(Path.of(""), text)))
                    .registerConverter(Detail.class, text -> convert(() -> Detail.parse(text)))
                    .setParameterExceptionHandler((misuse, unused) -> {
                        CommandLine command = misuse.getCommandLine();
                        if (arguments.length == 0) {
                            command.usage(err);
                            return BAD_INPUT;
                        }
                        return refuse(
                                err,
                                misuse.getMessage() + " (see "
                                        + command.getCommandSpec().qualifiedName() + " --help)");
                    })
                    .setExecutionExceptionHandler((failure, command, parsed) -> {
                        if (failure instanceof BadInputException) {
                            return refuse(err, failure.getMessage());
                        }
                        failure.printStackTrace(err);
                        return CRASHED;
                    })
                    .execute(arguments);
        } catch (OutOfMemoryError e) {
            return refuse(err, "this world does not fit in memory; give Java more with -Xmx");
        } catch (Error fault) { // Left to the JVM, it would end with the status of a divergence.
            fault.printStackTrace(err);
            return CRASHED;
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static <T> T convert(Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (BadInputException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    private static int refuse(PrintWriter err, @Nullable String message) {
        ("kinematic: " + message).lines().map(Words::printable).forEach(err::println);
        err.flush();
        return BAD_INPUT;
    }
}

package dev.troupe.cli;

import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.SqlScript;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a terminal. A failure is printed and the session goes on; Ctrl-C cancels only the statement. */
final class Shell {
    private static final Set<String> GOODBYES = Set.of("exit", "exit;", "quit", "quit;");

    private final StatementRunner runner;
    private final PrintWriter out;
    private final PrintWriter err;

    Shell(StatementRunner runner, PrintWriter out, PrintWriter err) {
        this.runner = runner;
        this.out = out;
        this.err = err;
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 there is again no console without a terminal.
    static boolean hasTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    void run() throws IOException {
        try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
            terminal.handle(Terminal.Signal.INT, _ -> runner.cancel());
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .build();
            out.println("End each statement with a semicolon. Ctrl-C cancels it, and Ctrl-D leaves.");
            out.flush();
            for (String script = read(reader);
                    !GOODBYES.contains(script.strip().toLowerCase(Locale.ROOT));
                    script = read(reader)) {
                execute(script);
            }
        } catch (EndOfFileException _) {
            out.println();
        }
    }

    private static String read(LineReader reader) {
        try {
            String script = reader.readLine("troupe> ");
            while (SqlScript.split(script).isUnfinished()
                    && !GOODBYES.contains(script.strip().toLowerCase(Locale.ROOT))) {
                script += "\n" + reader.readLine("      > ");
            }
            return script;
        } catch (UserInterruptException _) {
            return "";
        }
    }

    private void execute(String script) {
        if (script.isBlank()) {
            return;
        }
        long start = System.nanoTime();
        try {
            runner.runScript(script);
            out.printf(Locale.ROOT, "%.3f s%n", (System.nanoTime() - start) / 1e9)
                    .flush();
        } catch (TroupeException e) {
            Main.report(e, err);
        }
    }
}

package dev.troupe.cli;

import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.spi.Result;
import dev.troupe.text.Secrets;
import dev.troupe.text.TextTable;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Locale;
import java.util.OptionalLong;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** Reads statements from a terminal. A failure is printed and the session goes on; Ctrl-C cancels only the statement. */
final class Shell implements StatementRunner.Watcher {
    private static final int HISTORY_ENTRIES = 5_000;

    private final Session session;
    private final Terminal terminal;
    private final ProgressBar bar;
    private final PrintWriter out;
    private final StatementRunner runner;

    private Shell(Session session, Format format, Terminal terminal, ProgressBar bar) {
        this.session = session;
        this.terminal = terminal;
        this.bar = bar;
        out = new PrintWriter(bar);
        runner = new StatementRunner(session, format, out, this);
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 there is again no console without a terminal.
    static boolean hasTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    /** Runs on this process's terminal until the user leaves. */
    static void run(Session session, Format format) throws IOException {
        String history =
                System.getenv().getOrDefault("TROUPE_HISTORY", System.getProperty("user.home") + "/.troupe_history");
        try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
            run(session, format, terminal, Path.of(history));
        }
    }

    static void run(Session session, Format format, Terminal terminal, Path history) {
        try (ProgressBar bar = new ProgressBar(terminal.writer())) {
            new Shell(session, format, terminal, bar).converse(history);
        }
    }

    @Override
    public void started(Result result) {
        if (!terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
            bar.start(result::progress);
        }
    }

    @Override
    public void succeeded(OptionalLong rows, Duration time) {
        String what = rows.isEmpty()
                ? "Done"
                : String.format(Locale.ROOT, rows.getAsLong() == 1 ? "%d row" : "%,d rows", rows.getAsLong());
        print(String.format(Locale.ROOT, "%s in %.3f s", what, time.toNanos() / 1e9), AttributedStyle.DEFAULT.faint());
    }

    @Override
    public void ended() {
        bar.stop();
    }

    private void converse(Path history) {
        terminal.handle(Terminal.Signal.INT, _ -> runner.cancel());
        LineReader reader = reader(history);
        print(
                "End each statement with a semicolon. Tab completes names, Ctrl-C cancels, and Ctrl-D leaves.",
                AttributedStyle.DEFAULT);
        for (String script = read(reader); !StatementParser.isGoodbye(script); script = read(reader)) {
            try {
                runner.runScript(script);
            } catch (TroupeException e) {
                StringWriter report = new StringWriter();
                Main.report(e, new PrintWriter(report));
                report.toString()
                        .lines()
                        .forEach(line -> print(
                                TextTable.escaped(line.replace('\t', ' ')),
                                AttributedStyle.DEFAULT.foreground(AttributedStyle.RED)));
            }
        }
    }

    private LineReader reader(Path history) {
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new StatementParser())
                .completer(new NameCompleter(session))
                .history(new DefaultHistory() {
                    @Override
                    public boolean isPersistable(Entry entry) {
                        return Secrets.masked(entry.line()).equals(entry.line());
                    }
                })
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "      > ")
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
        try {
            createOwnerOnly(history);
            builder.variable(LineReader.HISTORY_FILE, history);
        } catch (IOException e) {
            print(
                    "The history lasts for this run only, because " + history + " cannot be created: " + e,
                    AttributedStyle.DEFAULT);
        }
        return builder.build();
    }

    private static void createOwnerOnly(Path file) throws IOException {
        if (Files.notExists(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
    }

    private static String read(LineReader reader) {
        try {
            return reader.readLine("troupe> ");
        } catch (UserInterruptException _) {
            return "";
        } catch (EndOfFileException _) {
            return "exit";
        }
    }

    private void print(String line, AttributedStyle style) {
        out.println(new AttributedString(line, style).toAnsi(terminal));
        out.flush();
    }
}

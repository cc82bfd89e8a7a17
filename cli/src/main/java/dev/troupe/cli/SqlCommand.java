package dev.troupe.cli;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.optimizer.sql.Scripts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sql",
        description =
                "Run SQL: from -e, from -f, from standard input, or in a shell. A script stops at its first failure.",
        footer = SettingOptions.FOOTER,
        sortOptions = false)
final class SqlCommand extends Subcommand {
    @Option(
            names = "-e",
            paramLabel = "SQL",
            description = "Statements, with semicolons between them. They run after those of -f.")
    private List<String> scripts = List.of();

    @Option(names = "-f", paramLabel = "FILE", description = "A file of statements in UTF-8.")
    private List<Path> files = List.of();

    @Option(
            names = "--warehouse",
            paramLabel = "DIR",
            description = "Where the catalog is kept. Without it, tables last for this run.")
    private @Nullable String warehouse;

    @Option(names = "--nodes", paramLabel = "N", description = "Run on a cluster of this many nodes inside the JVM.")
    private @Nullable Integer nodes;

    @Option(names = "--connect", paramLabel = "URL", description = "Run on a cluster, such as troupe://localhost:7070.")
    private @Nullable String url;

    @Option(
            names = "--format",
            paramLabel = "table|csv|json",
            description = "How rows are printed. json is one object a line.")
    private Format format = Format.TABLE;

    @Mixin
    private SettingOptions settings = new SettingOptions();

    @Override
    public Integer call() throws IOException {
        PrintWriter out = out();
        List<String> work = new ArrayList<>(files.stream().map(Scripts::read).toList());
        work.addAll(scripts);
        if (work.isEmpty() && !Shell.hasTerminal()) {
            work.add(new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
        }
        try (Session session = open()) {
            if (work.isEmpty()) {
                Shell.run(session, format);
            }
            work.forEach(new StatementRunner(session, format, out)::runScript);
        }
        return 0;
    }

    private Session open() {
        Troupe.Builder builder = settings.builder();
        if (url == null) {
            Optional.ofNullable(warehouse).ifPresent(builder::warehouse);
            Optional.ofNullable(nodes).ifPresent(builder::nodes);
            return builder.open();
        }
        if (warehouse != null || nodes != null) {
            throw misuse("With --connect, the cluster has its own warehouse and nodes.");
        }

        return builder.connect(url);
    }
}

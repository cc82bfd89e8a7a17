package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.Optimizer;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.optimizer.analyze.Namespace;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.Storage;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Relation;
import dev.troupe.text.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one statement sees: the session's views and settings as they were when it started, and one snapshot of each
 * table however often it is named. It belongs to one thread at a time.
 */
final class StatementScope implements Namespace {
    private final Storage storage;
    private final Map<String, Relation> views;
    private final Settings settings;
    private final Map<List<String>, Optional<Table>> tables = new HashMap<>();
    private final Map<Relation.Read, Table> reads = new HashMap<>();

    StatementScope(Storage storage, Map<String, Relation> views, Settings settings) {
        this.storage = storage;
        this.views = views;
        this.settings = settings;
    }

    Settings settings() {
        return settings;
    }

    Query analyze(Relation relation) {
        return Analyzer.analyze(relation, this, settings);
    }

    Optimizer optimizer(int workers) {
        return new Optimizer(settings, workers);
    }

    Relation pin(Relation relation) {
        return relation instanceof Relation.Pinned
                ? relation
                : new Relation.Pinned(relation, NamedViews.of(relation, views));
    }

    boolean isView(List<String> name) {
        return name.size() == 1 && views.containsKey(TemporaryViews.key(name.getFirst()));
    }

    TroupeException notFound(List<String> name) {
        List<String> known =
                Stream.concat(views.keySet().stream(), tableNames().stream()).toList();
        return new TroupeException(
                ErrorCode.TABLE_OR_VIEW_NOT_FOUND,
                "There is no table or view `%s`.%s"
                        .formatted(String.join(".", name), Suggestions.didYouMean(name.getLast(), known)));
    }

    @Override
    public Map<String, Relation> views() {
        return views;
    }

    @Override
    public Optional<Table> table(List<String> name) {
        return tables.computeIfAbsent(name.stream().map(TemporaryViews::key).toList(), storage.catalog()::table);
    }

    @Override
    public List<String> tableNames() {
        return storage.catalog().tableNames();
    }

    @Override
    public Table read(Relation.Read files) {
        try {
            return reads.computeIfAbsent(
                    files, _ -> storage.open(files.format(), files.paths(), files.options(), null));
        } catch (TroupeException e) {
            throw e.at(files.origin());
        }
    }
}

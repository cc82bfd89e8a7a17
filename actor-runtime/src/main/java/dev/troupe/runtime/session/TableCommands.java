package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.catalog.Catalog;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The statements that define, drop and list tables and views. A temporary view hides a table of its name. */
final class TableCommands {
    private final Catalog catalog;
    private final TemporaryViews views;
    private final StatementScope scope;

    TableCommands(Catalog catalog, TemporaryViews views, StatementScope scope) {
        this.catalog = catalog;
        this.views = views;
        this.scope = scope;
    }

    Reply createView(Statement.CreateTemporaryView create) {
        Relation pinned = scope.pin(create.relation());
        // So that a mistake shows now, and not in the first query that uses the view.
        scope.analyze(pinned);
        if (!views.put(create.name(), pinned, create.replace())) {
            throw new TroupeException(
                    ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS,
                    "The temporary view `" + create.name() + "` already exists. Drop it, or use CREATE OR REPLACE.");
        }
        return Reply.nothing();
    }

    Reply dropView(Statement.DropView drop) {
        if (views.remove(drop.name())) {
            return Reply.nothing();
        }
        if (catalog.columns(drop.name()).isPresent()) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY, "`" + String.join(".", drop.name()) + "` is a table. Use DROP TABLE.");
        }
        return missing(drop.name(), drop.ifExists());
    }

    Reply createTable(Statement.CreateTable create) {
        if (!catalog.create(create.name(), create.columns(), create.format(), create.location(), create.options())
                && !create.ifNotExists()) {
            throw new TroupeException(
                    ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS,
                    "The table `" + String.join(".", create.name())
                            + "` already exists. Drop it, or use IF NOT EXISTS.");
        }
        return Reply.nothing();
    }

    Reply dropTable(Statement.DropTable drop) {
        return views.remove(drop.name()) || catalog.drop(drop.name())
                ? Reply.nothing()
                : missing(drop.name(), drop.ifExists());
    }

    Reply show() {
        Reply reply = Reply.of(
                new StructField("namespace", Primitive.STRING, false),
                new StructField("tableName", Primitive.STRING, false),
                new StructField("isTemporary", Primitive.BOOLEAN, false));
        catalog.tableNames().forEach(table -> reply.row(Catalog.SCHEMA, table, false));
        scope.views().keySet().stream().sorted().forEach(view -> reply.row("", view, true));
        return reply;
    }

    Reply describe(Relation relation) {
        // A query would see a table's CHAR and VARCHAR columns as STRING.
        Optional<StructType> declared = relation instanceof Relation.Named named && !scope.isView(named.name())
                ? catalog.columns(named.name())
                : Optional.empty();
        Reply reply = Reply.of(
                new StructField("col_name", Primitive.STRING, false),
                new StructField("data_type", Primitive.STRING, false),
                new StructField("comment", Primitive.STRING));
        for (StructField column :
                declared.orElseGet(() -> scope.analyze(relation).schema()).fields()) {
            reply.row(column.name(), column.dataType().sql().toLowerCase(Locale.ROOT), null);
        }
        return reply;
    }

    private Reply missing(List<String> name, boolean tolerated) {
        if (!tolerated) {
            throw scope.notFound(name);
        }
        return Reply.nothing();
    }
}

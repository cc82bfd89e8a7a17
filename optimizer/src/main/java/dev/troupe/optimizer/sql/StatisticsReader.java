package dev.troupe.optimizer.sql;

import dev.troupe.SaveMode;
import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AlterContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AnalyzeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CatalogCommandContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CopyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateSchemaContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateTableContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateViewContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DescribeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropPartitionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropSchemaContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IfNotExistsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.InsertContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.OptimizeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PartitionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PathContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.RedistributeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.RenameContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SampleSizeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowSchemasContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowTablesContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TargetsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TruncateContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.UseSchemaContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.VacuumContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.CatalogCommand.Aspect;
import dev.troupe.syntax.CatalogCommand.PartitionValue;
import dev.troupe.syntax.CatalogCommand.Sample;
import dev.troupe.syntax.CatalogCommand.Targets;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads the statements about the statistics of tables. */
final class StatisticsReader {
private final Source source;

StatisticsReader(Source source) {
this.source = source;
}

static CatalogCommand analyze(AnalyzeContext analyze) {
List<String> table = Names.path(analyze.path());
if (analyze.COLUMNS() == null) {
return new CatalogCommand.Refresh(table);
}
return new CatalogCommand.CreateStatistics(new Targets.Columns(table, analyze.anyName().stream().map(Names::of).toList()), Sample.ALL, false);
}

CatalogCommand create(CreateStatsContext create) {
return new CatalogCommand.CreateStatistics(targets(create.targets()), sample(create), create.ifNotExists() != null);
}

static CatalogCommand drop(DropStatsContext drop) {
return new CatalogCommand.DropStatistics(targets(drop.targets()));
}

static CatalogCommand show(ShowStatsContext show) {
return new CatalogCommand.ShowStatistics(targets(show.targets()), show.COLUMN_STATS() != null);
}

    private static Targets targets(TargetsContext targets) {
        if (targets.path() != null) {
            return new Targets.Columns(Names.path(targets.path()), Names.list(targets.nameList()));
        }
        return new Targets.AllIn(targets.name() == null ? null : Names.of(targets.name()));
    }

    private Sample sample(CreateStatsContext create) {
        Sample sample = create.FULLSCAN() != null ? Sample.ALL : Sample.DEFAULT;
        for (SampleSizeContext size : create.sampleSize()) {
            String text = size.NUMBER().getText();
            double number = Character.isLetter(text.charAt(text.length() - 1)) ? -1 : Double.parseDouble(text);
            if (size.ROWS() != null ? number < 1 : number < 0 || number > 1) {
                throw source.invalid("A sample is a positive number of ROWS, or a RATIO from 0 to 1.", size);
            }
            sample =
                    size.ROWS() != null ? new Sample((long) number, sample.ratio()) : new Sample(sample.rows(), number);
        }
        return sample;
    }
}

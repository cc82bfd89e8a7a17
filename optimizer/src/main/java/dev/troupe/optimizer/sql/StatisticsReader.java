package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar.AnalyzeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SampleSizeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TargetsContext;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.CatalogCommand.Sample;
import dev.troupe.syntax.CatalogCommand.Targets;
import java.util.List;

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
        return new CatalogCommand.CreateStatistics(
                new Targets.Columns(
                        table, analyze.anyName().stream().map(Names::of).toList()),
                Sample.ALL,
                false);
    }

    CatalogCommand create(CreateStatsContext create) {
        return new CatalogCommand.CreateStatistics(
                targets(create.targets()), sample(create), create.ifNotExists() != null);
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

package dev.wrasse.agent.report;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.dam.DiveRecord;
import dev.wrasse.agent.dam.MissionRecord;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.site.TurbineSettings;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.agent.turbine.Dated;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a report needs in the store. */
public record Reports(Store store, SiteFile file) {
  public Report make(ReportOrder order) throws IOException {
    Table<MissionRecord> missions = MissionRecord.table(store);
    return switch (order.kind()) {
      case MISSION -> new MissionReport(file.dataDir()).of(chosen(missions, order.id(), "mission"));
      case COMPARE ->
          new MissionReport(file.dataDir())
              .comparing(
                  missions.require(requireNonNull(order.id())),
                  missions.require(requireNonNull(order.other())));
      case DIVE ->
          new DiveReport(store, file.dataDir(), chosen(DiveRecord.table(store), order.id(), "dive"))
              .make();
      case TURBINE -> turbine(order.from().toString(), order.to().minusSeconds(1).toString());
    };
  }

  private static <T> Table.Row<T> chosen(Table<T> table, @Nullable Long id, String what)
      throws IOException {
    return id != null
        ? table.require(id)
        : table.newest(1).stream()
            .findAny()
            .orElseThrow(() -> new BadInputException("there is no " + what + " yet"));
  }

  private Report turbine(String from, String to) throws IOException {
    TurbineSettings settings = file.site().turbine();
    List<Dated> history =
        Dated.table(store).where("$.time", from, to).stream().map(Table.Row::body).toList();
    if (settings == null || history.isEmpty()) {
      throw new BadInputException("there is no assessment of a turbine in that period");
    }
    List<Table.Row<Finding>> flags =
        store.findings().where("$.recorded_at", from, to).stream()
            .filter(row -> row.body().fouling() != null)
            .toList();
    return new TurbineReport(file.dataDir(), settings, history, flags).make();
  }
}

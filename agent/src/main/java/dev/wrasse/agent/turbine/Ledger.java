package dev.wrasse.agent.turbine;

import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.Metronome;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.Flag;
import dev.wrasse.core.fouling.FlagRules;
import dev.wrasse.core.fouling.TurbineMemory;
import dev.wrasse.core.fouling.Verdict;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The turbine's memory. Each change is stored before anyone hears of it; a full disk stops none.
 */
final class Ledger {
  private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);
  private static final long STATE_ID = 1;

  /** The history keeps one assessment for each such stretch: about 25 MB a year. */
  private static final double HISTORY_STEP_S = 900;

  private final Store store;
  private final Table<Saved> states;
  private final Table<Dated> history;
  private final EventQueue events;
  private final Path dataDir;
  private final String model;
  private final FlagRules rules;
  private final Metronome historySteps = new Metronome(HISTORY_STEP_S);
  private volatile Current current;

  record Saved(Instant savedAt, TurbineMemory memory) {}

  /** The memory and the latest verdict, from one moment on the monotonic clock. */
  record Current(TurbineMemory memory, Verdict verdict, double judgedS) {}

  /** {@code model} is the hash of the model in use. */
  Ledger(Store store, EventQueue events, Path dataDir, String model, FlagRules rules)
      throws IOException {
    this.store = store;
    this.events = events;
    this.dataDir = dataDir;
    this.model = model;
    this.rules = rules;
    states = new Table<>(store, "turbine_state", Saved.class);
    history = Dated.table(store);
    TurbineMemory memory =
        states
            .get(STATE_ID)
            .map(
                saved ->
                    saved.memory.afterOutage(
                        (double) Duration.between(saved.savedAt, Instant.now()).toSeconds()))
            .orElse(TurbineMemory.NEW_SITE);
    current = new Current(memory, new Verdict.Unknown(Doubt.STARTING), MonotonicClock.nowS());
  }

  Current current() {
    return current;
  }

  boolean isCommissioned(TurbineMemory memory) {
    return model.equals(memory.commissionedModel());
  }

  Table<Dated> history() {
    return history;
  }

  synchronized void record(Verdict verdict, double windowS, Evidence evidence) {
    Current before = current;
    Current after =
        new Current(
            before.memory.after(verdict, windowS, model, rules), verdict, MonotonicClock.nowS());
    Flag.State flag = after.memory.flag().state();
    boolean flagChanged = flag != before.memory.flag().state();
    try {
      Optional<Finding> finding =
          flagChanged && flag == Flag.State.RAISED && verdict instanceof Assessment raising
              ? Optional.of(findingOf(raising, evidence, after.memory.serviceS()))
              : Optional.empty();
      store.atomically(
          connection -> {
            if (finding.isPresent()) {
              store.findings().add(finding.get());
            }
            boolean step =
                verdict instanceof Assessment && historySteps.due(after.memory.serviceS());
            if (step) {
              history.add(new Dated(now(), (Assessment) verdict));
            }
            return save(
                after,
                flagChanged
                    ? "flag"
                    : !Objects.equals(doubtOf(verdict), doubtOf(before.verdict))
                        ? "status"
                        : step ? "assessment" : null);
          });
    } catch (IOException e) {
      LOG.atError()
          .addKeyValue("cause", Worker.describe(e))
          .log("the turbine's state could not be stored; the flag stands until a restart");
    }
    current = after;
  }

  private Finding findingOf(Assessment assessment, Evidence evidence, double serviceS) {
    List<String> pictures = List.of();
    try {
      // Service time never repeats, whatever the date does.
      pictures = evidence.saveTo(dataDir, "evidence/" + (long) serviceS);
    } catch (IOException e) {
      LOG.atWarn()
          .addKeyValue("cause", Worker.describe(e))
          .log("the flag's evidence pictures could not be saved");
    }
    return new Finding(now(), pictures, null, assessment);
  }

  /** Applies a command. If it can't be stored it throws, but a raised flag is still shown. */
  synchronized void apply(String event, UnaryOperator<TurbineMemory> command) throws IOException {
    TurbineMemory memory = command.apply(current.memory);
    if (memory.equals(current.memory)) {
      return;
    }
    Current after =
        new Current(
            memory,
            memory.last() == null && current.verdict instanceof Assessment
                ? new Verdict.Unknown(Doubt.STARTING)
                : current.verdict,
            current.judgedS);
    try {
      store.atomically(connection -> save(after, event));
    } catch (IOException e) {
      current = memory.flag().state() == Flag.State.RAISED ? after : current;
      throw e;
    }
    current = after;
  }

  void commission() throws IOException {
    apply("commissioned", memory -> memory.commissioned(model));
  }

  /** Tells subscribers of something that changes no memory. */
  synchronized void announce(String event) throws IOException {
    store.atomically(connection -> save(current, event));
  }

  private Current save(Current state, @Nullable String event) throws IOException {
    states.put(STATE_ID, new Saved(now(), state.memory));
    if (event != null) {
      Doubt doubt = doubtOf(state.verdict);
      Assessment assessment = state.verdict instanceof Assessment known ? known : null;
      events.add(
          new EventQueue.Entry(
              now(),
              event,
              state.memory.flag().state(),
              doubt,
              isCommissioned(state.memory) ? assessment : null));
      LOG.atInfo()
          .addKeyValue("flag", state.memory.flag().state())
          .addKeyValue(
              "cover", assessment == null ? doubt : Math.round(assessment.worstPercent()) + "%")
          .log(event);
    }
    return state;
  }

  static @Nullable Doubt doubtOf(Verdict verdict) {
    return verdict instanceof Verdict.Unknown unknown ? unknown.doubt() : null;
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS);
  }
}

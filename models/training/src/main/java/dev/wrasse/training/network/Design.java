package dev.wrasse.training.network;

import dev.wrasse.core.BadInputException;
import dev.wrasse.vision.Task;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Names one network: its task, its size, and the part that an ablation leaves out. */
public record Design(Task task, Scale scale, Omission without) {
  /** {@code REDUCED} is a paper's network made narrow and shallow, for ablations. */
  public enum Scale {
    EDGE,
    PAPER,
    REDUCED
  }

  /** Without {@code ENTROPY}, the neighbouring frames have a fixed weight. */
  public enum Omission {
    NOTHING,
    NEIGHBOURS,
    ENTROPY,
    FRI,
    MGAF
  }

  public Design {
    Set<Omission> parts =
        task == Task.CRACK
            ? Set.of(Omission.FRI, Omission.MGAF)
            : Set.of(Omission.NEIGHBOURS, Omission.ENTROPY);
    if (without != Omission.NOTHING && (scale == Scale.EDGE || !parts.contains(without))) {
      throw new BadInputException(
          ("the " + scale + " " + task + " network has no " + without + " to leave out")
              .toLowerCase(Locale.ROOT));
    }
  }

  public static Design of(Task task, Scale scale) {
    return new Design(task, scale, Omission.NOTHING);
  }

  public static Optional<Design> named(String name) {
    List<String> words = List.of(name.toUpperCase(Locale.ROOT).split("-", -1));
    try {
      return Optional.of(
          new Design(
              Task.valueOf(words.get(0)),
              Scale.valueOf(words.get(1)),
              words.size() == 2 ? Omission.NOTHING : Omission.valueOf(words.get(3))));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return Optional.empty();
    }
  }

  /** Such as {@code crack-edge} or {@code blade-reduced-without-entropy}. */
  public String name() {
    return (task + "-" + scale + (without == Omission.NOTHING ? "" : "-without-" + without))
        .toLowerCase(Locale.ROOT);
  }

  public Network build() {
    if (scale == Scale.EDGE) {
      return EdgeNetworks.of(this);
    }
    return task == Task.CRACK ? MvfdNet.of(this) : Iewstf.of(this);
  }
}

package dev.wrasse.agent.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Spec;

/** {@code wrasse completion}. */
@Command(
    name = "completion",
    description = "Print a completion script for bash or zsh.",
    footer = {"", "Example:", "  source <(wrasse completion)"})
public final class CompletionCommand implements Runnable {
  @Spec private CommandLine.Model.CommandSpec spec;

  @Override
  public void run() {
    // Options are read in any case, and people type them in lower case.
    System.out.print(
        Pattern.compile("(?m)^ *local \\w+_(option|pos_param)_args=.*$")
            .matcher(AutoComplete.bash("wrasse", spec.root().commandLine()))
            .replaceAll(
                line ->
                    Matcher.quoteReplacement(
                        Pattern.compile("\"[A-Z_]+\"")
                            .matcher(line.group())
                            .replaceAll(value -> value.group().toLowerCase(Locale.ROOT)))));
  }
}

# A rival in another language: it keeps the samples that lie nearest to their class's mean.
# perl central.pl FEATURES LABELS QUOTAS POWER PICKS
use strict;
use warnings;

my ($features, $labels, $quotas, $power, $picks) = @ARGV;

sub lines {
    open my $file, "<", $_[0] or die "$_[0]: $!\n";
    chomp(my @lines = <$file>);
    return @lines;
}

my @X = map { [split /,/] } lines($features);
my @y = lines($labels);
my @quota = lines($quotas);

open my $out, ">", $picks or die "$picks: $!\n";
for my $class (0 .. $#quota) {
    my @rows = grep { $y[$_] == $class } 0 .. $#X;
    my (@mean, %distance);
    for my $row (@rows) {
        $mean[$_] += $X[$row][$_] / @rows for 0 .. $#{ $X[$row] };
    }
    for my $row (@rows) {
        $distance{$row} += abs($X[$row][$_] - $mean[$_])**$power for 0 .. $#mean;
    }
    my @ranked = sort { $distance{$a} <=> $distance{$b} } @rows;
    print $out "$_\n" for splice @ranked, 0, $quota[$class];
}
close $out or die "$picks: $!\n";

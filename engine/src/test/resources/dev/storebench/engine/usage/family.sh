# A node with known use. It takes a step for each line of input, and then prints a line.
read -r _
# A child that works and writes 4 MiB, and has ended before anybody looks.
(for ((i = 0; i < 60000; i++)); do :; done; head -c 4194304 /dev/zero >written)
times >times
echo worked

read -r _
# 16 MiB that three forks share with this shell.
printf -v held '%16777216s' ''
echo holds

read -r _
for _ in 1 2 3; do
  (read -r _ <&3) &
done 3<&0
echo forked
wait

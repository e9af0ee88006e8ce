a = b *;

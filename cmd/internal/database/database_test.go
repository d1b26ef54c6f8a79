package database

import (
	"context"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnAddressNeverPrintsItsPassword(t *testing.T) {
	for text, again := range map[string]string{
		"postgres://ada:hunter2@db:5433/shop?sslmode=require":          "postgres://ada@db:5433/shop?sslmode=require",
		"PostgreSQL://ada:hun@ter2@db/shop":                            "postgresql://ada@db/shop",
		"postgres://db/shop?password=hunter2&sslpassword=hunter2":      "postgres://db/shop",
		"postgres://ada:hunter2@a:1,b:2/shop":                          "postgres://ada@a:1,b:2/shop",
		"postgres:///shop?host=/run/postgresql&password=hunter2":       "postgres:///shop?host=%2Frun%2Fpostgresql",
		"mysql://ada%40corp:hunter2@[::1]:3306/shop?ssl-mode=DISABLED": "mysql://ada%40corp@[::1]:3306/shop?ssl-mode=DISABLED",
	} {
		a, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, again, a.Again())
		assert.NotContains(t, a.String(), "ter2")
		assert.Contains(t, a.Caution(), "holds a password")
	}
}

func TestAFaultyAddressIsNotRepeated(t *testing.T) {
	for _, text := range []string{
		"postgres://ada:hunter2/x@db/shop", "postgres://ada:12/hunter2@db/shop", "postgres://ada:12#hunter2@db/shop", "postgres://ada:12?hunter2@db/shop",
		"postgres://ada:hunter2%@db/shop", "postgres://ada:hunter2 @db/shop", "postgres://ada:hunter2/shop", "postgres://db/shop?password=a;hunter2",
		"postgres:/ada:hunter2@db/shop", "postgresql+psycopg2://ada:hunter2@db/shop", "jdbc:postgresql://db/shop?password=hunter2", "'postgres://ada:hunter2@db/shop'",
		"host=db password=hunter2", "ada:hunter2@tcp(db)/shop", "sqlserver://sa:hunter2@db", "jdbc:oracle:thin:ada/hunter2@db:1521/shop",
		"postgres://ada:hunter2@127.0.0.1/shop?sslmode=sometimes", "mysql://ada:hunter2@127.0.0.1", "mysql://ada@127.0.0.1/shop?password=hunter2",
	} {
		require.True(t, IsAddress(text), text)
		a, err := Parse(text)
		if err == nil {
			_, err = a.server.connect(a)
		}
		require.ErrorContains(t, err, "Fix: ", text)
		assert.NotContains(t, err.Error(), "hunter2")
	}
	for _, path := range []string{"shop.sql", `C:\dumps\postgres.sql`, "C://dumps/shop.sql", "mysql/shop.sql", "day=2026-01-01/part.parquet"} {
		assert.False(t, IsAddress(path), path)
	}
}

func TestAServerThatCannotBeReached(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	read := func(scheme string) error {
		a, err := Parse(scheme + "://ada:hunter2@" + silent.Addr().String() + "/shop")
		require.NoError(t, err)
		ctx, stop := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer stop()
		_, err = a.Read(ctx, "2026-01-01")
		require.ErrorContains(t, err, "ada@"+silent.Addr().String()+"/shop: ")
		assert.NotContains(t, err.Error(), "hunter2")
		return err
	}
	for scheme := range servers {
		assert.ErrorContains(t, read(scheme), "there was no answer")
	}
	require.NoError(t, silent.Close())
	for scheme := range servers {
		assert.ErrorContains(t, read(scheme), "refused")
	}
}
